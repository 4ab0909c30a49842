import { stringifyJson } from "../exact-json.ts";
import { BYTES_PER_TOKEN, byteSize } from "../models/input-size.ts";
import { INPUT_COLUMN, type Prompt, type PromptParameters, type RowValues } from "../prompts/prompt.ts";
import { findReading, parseTemplate, readValues, type TemplatePart } from "../prompts/template.ts";
import { toolDefinitions } from "../prompts/tool.ts";
import { isOwnCode } from "./own-code.ts";

/** Bytes of one column, over all rows and in its largest cell. */
export interface ColumnSize {
  name: string;
  total: number;
  largest: number;
}

interface Caller {
  provider: string;
  model: string;
  parameters: PromptParameters;
}

export interface Workload {
  rows: number;
  repeats: number;
  columns: ColumnSize[];
  /** A few of the rows, which show how much of a JSON value a path takes. */
  someRows?: RowValues[];
  /** `usualOutput` is the mean output tokens of an earlier run, where there is one. */
  configs: Array<Caller & { prompt: Omit<Prompt, "parameters">; usualOutput?: number }>;
  /** A column that a right answer repeats, and so is about as long as. */
  answerColumn?: string;
  /** `outputs` is how many a judge has to score, where that is not all of them. */
  judges: Array<Caller & { rubric: string; expected_column?: string | null; outputs?: number }>;
  /** The outputs exist, as in a re-score. */
  isGenerated?: boolean;
}

/** A number of alike calls with their mean tokens, expected and at most, as `price_calls` takes them. */
export interface CallGroup {
  provider: string;
  model: string;
  calls: number;
  input: number;
  output: number;
  max_calls: number;
  max_input: number;
  max_output: number;
  largest_input: number;
}

interface Size {
  mean: number;
  /** The most that the mean can be. */
  meanBound: number;
  largest: number;
}

const USUAL_TOKENS = { output: 150, verdict: 70 };
const FRAME_BYTES = { message: 16, judge: 1400, judgeTools: 300 };

function fixed(text: string, extraBytes = 0): Size {
  const bytes = byteSize(text) + extraBytes;
  return { mean: bytes, meanBound: bytes, largest: bytes };
}

function sum(sizes: Size[]): Size {
  return sizes.reduce(
    (a, b) => ({
      mean: a.mean + b.mean,
      meanBound: a.meanBound + b.meanBound,
      largest: a.largest + b.largest,
    }),
    fixed(""),
  );
}

function cellSize({ columns, rows }: Workload, name: string | null | undefined): Size {
  const column = columns.find((candidate) => candidate.name.normalize() === name?.normalize());
  if (!column) return fixed("");
  return { mean: column.total / rows, meanBound: column.total / rows, largest: column.largest };
}

/** A path is never longer than the value that it reads from. */
function variableSize(workload: Workload, name: string): Size {
  const { columns, someRows = [] } = workload;
  const reading = findReading(
    name,
    columns.map((column) => column.name),
  );
  const whole = cellSize(workload, reading?.column);
  if (!reading?.steps.length || someRows.length === 0) return whole;
  const seen = sum(someRows.map((row) => fixed(Object.values(readValues([name], row).values).join(""))));
  return { ...whole, mean: Math.min(whole.mean, seen.mean / someRows.length) };
}

function partsSize(workload: Workload, parts: TemplatePart[]): Size {
  return sum(
    parts.map((part) => (part.kind === "text" ? fixed(part.text) : variableSize(workload, part.name))),
  );
}

function messagesSize(workload: Workload, { messages }: Pick<Prompt, "messages">): Size {
  const parts = messages.flatMap(({ content }) => parseTemplate(content));
  return sum([
    ...messages.map(({ toolCalls }) =>
      fixed(toolCalls ? JSON.stringify(toolCalls) : "", FRAME_BYTES.message),
    ),
    partsSize(workload, parts),
    ...(parts.some(({ kind }) => kind === "variable") ? [] : [cellSize(workload, INPUT_COLUMN)]),
  ]);
}

function groupOf(
  { provider, model, parameters }: Caller,
  calls: number,
  input: Size,
  output: number,
): CallGroup {
  return {
    provider,
    model,
    calls,
    input: Math.ceil(input.mean / BYTES_PER_TOKEN),
    output: Math.min(parameters.maxTokens, Math.ceil(output)),
    max_calls: calls,
    max_input: Math.ceil(input.meanBound),
    max_output: parameters.maxTokens,
    largest_input: input.largest,
  };
}

function expectedOutput(
  workload: Workload,
  { usualOutput, parameters }: Workload["configs"][number],
): number {
  const answerTokens = cellSize(workload, workload.answerColumn).mean / BYTES_PER_TOKEN;
  const isReasoning = (parameters.reasoningEffort ?? "none") !== "none";
  return usualOutput ?? (answerTokens > 0 && !isReasoning ? answerTokens : USUAL_TOKENS.output);
}

/** Whole shares that add up to the total. */
function shareOf(total: number, index: number, parts: number): number {
  return Math.floor((total + index) / parts);
}

export function callGroups(workload: Workload): CallGroup[] {
  const calls = workload.rows * workload.repeats;
  return workload.configs.flatMap((config, index) => {
    const { tools, response_schema } = config.prompt;
    const messages = messagesSize(workload, config.prompt);
    const definitions = tools.length > 0 ? stringifyJson(toolDefinitions(tools)) : "";
    const input = sum([messages, fixed(response_schema + definitions)]);
    const generation = groupOf(config, calls, input, expectedOutput(workload, config));

    const judging = workload.judges.map((judge) => {
      const briefing = sum([
        messages,
        fixed(definitions, FRAME_BYTES.judge + (definitions ? FRAME_BYTES.judgeTools : 0)),
        partsSize(workload, parseTemplate(judge.rubric)),
        cellSize(workload, judge.expected_column),
      ]);
      const judged =
        judge.outputs === undefined ? calls : shareOf(judge.outputs, index, workload.configs.length);
      const group = groupOf(judge, judged, briefing, USUAL_TOKENS.verdict);
      // The judge may split the output into more tokens than its author did, and may have to be asked twice.
      const longestOutput = 2 * generation.max_output;
      return {
        ...group,
        input: group.input + generation.output,
        max_calls: 2 * judged,
        max_input: group.max_input + longestOutput,
        largest_input: group.largest_input + longestOutput,
      };
    });
    return workload.isGenerated || isOwnCode(config)
      ? judging.filter((group) => group.calls > 0)
      : [generation, ...judging];
  });
}
