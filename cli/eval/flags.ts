import { Command, InvalidArgumentError, Option } from "commander";
import { ENCODINGS, READ_FORMATS, SEPARATORS } from "../../supabase/functions/_shared/domain/files/table.ts";
import { LIMITS } from "../../supabase/functions/_shared/domain/limits.ts";
import { parseTaskId, parseText, skipOption } from "../options.ts";

export interface Flags {
  task?: string;
  prompt?: string[];
  variant?: string[];
  dataset?: string;
  format?: string;
  encoding?: string;
  separator?: string;
  header?: string;
  headerRow?: number;
  sheet?: string;
  model?: string[];
  temperature?: number[];
  repeats?: number;
  maxCost?: number;
  reuse?: boolean;
  name?: string;
  minScore?: number;
  baseline?: string;
  slice?: string[];
  timeout: number;
  json?: string;
  junit?: string;
  markdown?: string;
  html?: string;
  earlyStop?: boolean;
  resume?: string;
  codeTimeout?: number;
  concurrency?: number;
  skipUnsupported?: boolean;
}

export function isId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}

function parseSessionId(text: string): string {
  if (isId(text)) return text;
  throw new InvalidArgumentError('It is the id that the command printed after "Session".');
}

export function between(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = Number(text.trim() || NaN);
    if (number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

export function wholeBetween(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = between(min, max)(text);
    if (Number.isInteger(number)) return number;
    throw new InvalidArgumentError("It must be a whole number.");
  };
}

function repeated<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function evalFlags(): Command {
  return new Command("eval")
    .description("run an evaluation file, or a task on the server at ASSAY_URL, and give the verdict")
    .argument("[file]", "an evaluation file such as assay.yaml, or a promptfoo configuration")
    .option("--task <id>", "the task to run; with a file, the task whose history the run joins", parseTaskId)
    .option("--prompt <file>", "a prompt from a text or JSON file; can be repeated", repeated(parseText))
    .option(
      "--variant <letter>",
      "one of the task's variants, or a label in the file; can be repeated (default: all, without --prompt)",
      repeated(parseText),
    )
    .option("--dataset <file or id>", "the samples (default: the task's own)", parseText)
    .addOption(new Option("--format <name>", "the dataset file's format").choices(READ_FORMATS))
    .addOption(new Option("--encoding <name>", "the dataset file's encoding").choices(ENCODINGS))
    .addOption(new Option("--separator <name>", "what divides its columns").choices(SEPARATORS))
    .addOption(new Option("--header <boolean>", "whether it has a header").choices(["true", "false"]))
    .option("--header-row <number>", "the row at which its table starts", wholeBetween(0, 100_000))
    .option("--sheet <name>", "the workbook's sheet", parseText)
    .option("--model <name>", "run every prompt on this model; can be repeated", repeated(parseText))
    .option(
      "--temperature <number>",
      "run every prompt at this temperature; can be repeated",
      repeated(between(0, 2)),
    )
    .option("--repeats <number>", "calls for each sample", wholeBetween(1, LIMITS.runRepeats))
    .option("--max-cost <dollars>", "stop rather than spend more", between(0.000001, LIMITS.runCapDollars))
    .option("--reuse", "copy identical earlier calls instead of paying for them again")
    .option("--no-reuse", "make every call afresh, a git baseline's too")
    .option("--early-stop", "run the rows in a random order, and drop what is clearly behind")
    .option(
      "--resume <id>",
      "go on with a session that was stopped, and retry what failed in it",
      parseSessionId,
    )
    .option("--code-timeout <seconds>", "for one call of your own code (default: 60)", between(0.001, 86_400))
    .option(
      "--concurrency <number>",
      "calls of your own code at once (default: 8)",
      wholeBetween(1, LIMITS.ownCallsAtOnce),
    )
    .addOption(skipOption())
    .option("--name <text>", "the session's name", parseText)
    .option("--min-score <number>", "fail below this mean, from 0 to 1", between(0, 1))
    .option(
      "--baseline <label or id>",
      "fail when significantly worse than this prompt, configuration or session, or than git:REF",
      parseText,
    )
    .option(
      "--slice <column>",
      "also fail when significantly worse than the baseline on one value of this column; can be repeated",
      repeated(parseText),
    )
    .option("--timeout <seconds>", "cancel the run after this long", between(1, 604_800), 3600)
    .option("--json <file>", "write the report as JSON", parseText)
    .option("--junit <file>", "write the report as JUnit XML", parseText)
    .option("--markdown <file>", "write the report as Markdown", parseText)
    .option("--html <file>", "write the report as one web page", parseText)
    .addHelpText("after", "\nExit codes: 0 passed, 1 failed the gate, 2 could not tell.");
}
