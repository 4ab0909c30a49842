import { Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { ENCODINGS, READ_FORMATS, SEPARATORS } from "../../supabase/functions/_shared/domain/files/table.ts";
import { LIMITS } from "../../supabase/functions/_shared/domain/limits.ts";
import { parseText } from "../options.ts";

export interface Flags {
  task: string;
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
  timeout: number;
  json?: string;
  junit?: string;
  markdown?: string;
}

export function isId(text: string): boolean {
  return z.guid().safeParse(text).success;
}

function parseId(text: string): string {
  if (isId(text)) return text;
  throw new InvalidArgumentError("An id is the last part of the task's address in the app.");
}

function between(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = Number(text.trim() || NaN);
    if (number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

function wholeBetween(min: number, max: number): (text: string) => number {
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
    .description("evaluate a task on the server at ASSAY_URL, as a gate for CI")
    .requiredOption("--task <id>", "the task, which brings the evaluators", parseId)
    .option("--prompt <file>", "a prompt from a text or JSON file; can be repeated", repeated(parseText))
    .option(
      "--variant <letter>",
      "one of the task's variants; can be repeated (default: all, without --prompt)",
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
    .option("--name <text>", "the session's name", parseText)
    .option("--min-score <number>", "fail below this mean, from 0 to 1", between(0, 1))
    .option(
      "--baseline <label or id>",
      "fail when significantly worse than this prompt, configuration or session",
      parseText,
    )
    .option("--timeout <seconds>", "cancel the run after this long", between(1, 604_800), 3600)
    .option("--json <file>", "write the report as JSON", parseText)
    .option("--junit <file>", "write the report as JUnit XML", parseText)
    .option("--markdown <file>", "write the report as Markdown", parseText)
    .addHelpText("after", "\nExit codes: 0 passed, 1 failed the gate, 2 could not tell.");
}
