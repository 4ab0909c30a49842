import { stringifyJson } from "../exact-json.ts";
import { BYTES_PER_TOKEN } from "../models/input-size.ts";
import { type FixedPrompt, INPUT_COLUMN, isPlaceholder, type PromptParameters } from "../prompts/prompt.ts";
import { parseTemplate } from "../prompts/template.ts";
import { DEFAULT_MAX_STEPS, hasResults, toolDefinitions } from "../prompts/tool.ts";
import { fileTypeOf } from "../prompts/variable.ts";
import { cellSize, fixed, type MeasuredRows, overRows, partsSize, type Size, sum } from "./text-size.ts";
import { isOwnCode } from "./own-code.ts";
import { type Assumptions, conversationSize, PLAIN_ROW, type RowShape } from "./row-shape.ts";

interface Caller {
  provider: string;
  model: string;
  parameters: PromptParameters;
}

export interface Workload extends MeasuredRows {
  repeats: number;
  /** `usualOutput` is the mean output tokens of an earlier run, where there is one. `shapes` are the first rows'. */
  configs: Array<
    Caller & { prompt: Omit<FixedPrompt, "parameters">; usualOutput?: number; shapes?: RowShape[] }
  >;
  /** A column that a right answer repeats, and so is about as long as. */
  answerColumn?: string;
  /** `outputs` is how many calls a judge has to make, where that is not one for each output. */
  judges: Array<
    Caller & { rubric: string; expected_column?: string | null; outputs?: number; isPairwise?: boolean }
  >;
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

type Config = Workload["configs"][number];

/** One round of tool calls, and then the answer. */
const USUAL_STEPS = 2;
const USUAL_TOKENS = { output: 150, verdict: 70 };
const FRAME_BYTES = { message: 16, toolCall: 400, judge: 1400, judgeTools: 300 };

/** Without what placeholders and files add, which the rows' shapes tell. */
function messagesSize(workload: Workload, { messages, variable_types }: Config["prompt"]): Size {
  const written = messages.filter((message) => !isPlaceholder(message));
  const hasVariables = messages.some(({ content }) =>
    parseTemplate(content).some(({ kind }) => kind === "variable"),
  );
  const parts = [...written.map(({ content }) => content), ...(hasVariables ? [] : [`{${INPUT_COLUMN}}`])]
    .flatMap((content) => parseTemplate(content))
    .filter((part) => part.kind === "text" || !fileTypeOf(part.name, variable_types));
  return sum([
    ...written.map(({ toolCalls }) => fixed(toolCalls ? JSON.stringify(toolCalls) : "", FRAME_BYTES.message)),
    partsSize(workload, parts),
  ]);
}

/** What a row's conversation comes to, as expected and at most, when this model reads it. */
function conversationOf(
  workload: Workload,
  { prompt, parameters, shapes = [] }: Config,
  model: string,
  reply: number,
): Record<"usual" | "most", Record<"calls" | "total" | "last", Size>> {
  const steps = hasResults(prompt.tools) ? (parameters.maxSteps ?? DEFAULT_MAX_STEPS) : 1;
  const results = sum(
    prompt.tools.flatMap(({ result }) =>
      result === undefined
        ? []
        : [partsSize(workload, parseTemplate(result)), fixed("", FRAME_BYTES.toolCall)],
    ),
  );
  function under(assumptions: Assumptions): Record<"calls" | "total" | "last", Size> {
    const sizes = (shapes.length > 0 ? shapes : [PLAIN_ROW]).map((shape) =>
      conversationSize(model, shape, assumptions),
    );
    const of = (part: "calls" | "total" | "last"): Size =>
      overRows(
        workload,
        sizes.map((size) => size[part]),
      );
    return { calls: of("calls"), total: of("total"), last: of("last") };
  }
  return {
    usual: under({
      isBound: false,
      callsInTurn: Math.min(USUAL_STEPS, steps),
      reply,
      results: results.mean / BYTES_PER_TOKEN / Math.max(1, prompt.tools.length),
    }),
    most: under({
      isBound: true,
      callsInTurn: steps,
      reply: parameters.maxTokens * BYTES_PER_TOKEN + FRAME_BYTES.toolCall,
      results: results.largest,
    }),
  };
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

/** Of one call. An earlier run's figure is for a whole conversation. */
function expectedOutput(workload: Workload, { usualOutput, parameters }: Config, calls: number): number {
  if (usualOutput !== undefined) return usualOutput / calls;
  const answerTokens = cellSize(workload, workload.answerColumn).mean / BYTES_PER_TOKEN;
  const isReasoning = (parameters.reasoningEffort ?? "none") !== "none";
  return answerTokens > 0 && !isReasoning ? answerTokens : USUAL_TOKENS.output;
}

function generationGroup(workload: Workload, config: Config, input: Size): CallGroup {
  const outputs = workload.rows * workload.repeats;
  const { calls } = conversationOf(workload, config, config.model, 0).usual;
  const group = groupOf(config, outputs, input, expectedOutput(workload, config, calls.mean));
  const { usual, most } = conversationOf(workload, config, config.model, group.output);
  // Where rows differ in their number of calls, the longest rows may be those with the most.
  const isEven = most.calls.mean === most.calls.largest;
  return {
    ...group,
    calls: Math.round(outputs * calls.mean),
    input: group.input + Math.ceil(usual.total.mean / calls.mean),
    max_calls: Math.round(outputs * most.calls.meanBound),
    max_input:
      (isEven ? group.max_input : input.largest) + Math.ceil(most.total.meanBound / most.calls.meanBound),
    largest_input: group.largest_input + Math.ceil(most.last.largest),
  };
}

/** Whole shares that add up to the total. */
function shareOf(total: number, index: number, parts: number): number {
  return Math.floor((total + index) / parts);
}

export function callGroups(workload: Workload): CallGroup[] {
  const calls = workload.rows * workload.repeats;
  const longestOfAny = Math.max(...workload.configs.map(({ parameters }) => parameters.maxTokens));
  const largestPrompt = Math.max(
    ...workload.configs.map(({ prompt }) => messagesSize(workload, prompt).largest),
  );
  return workload.configs.flatMap((config, index) => {
    const { tools, response_schema } = config.prompt;
    const messages = messagesSize(workload, config.prompt);
    const definitions = tools.length > 0 ? stringifyJson(toolDefinitions(tools)) : "";
    const input = sum([messages, fixed(response_schema + definitions)]);
    const generation = generationGroup(workload, config, input);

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
      const longestOutput = 2 * (judge.isPairwise ? longestOfAny : generation.max_output);
      const { usual, most } = conversationOf(workload, config, judge.model, generation.output);
      const shown = judge.isPairwise ? 2 : 1;
      // The other output's prompt may read other columns.
      const theirs = judge.isPairwise ? largestPrompt : 0;
      return {
        ...group,
        input: group.input + shown * (generation.output + Math.ceil(usual.last.mean)),
        max_calls: 2 * judged,
        max_input: group.max_input + theirs + shown * (longestOutput + Math.ceil(most.last.meanBound)),
        largest_input: group.largest_input + theirs + shown * (longestOutput + Math.ceil(most.last.largest)),
      };
    });
    return workload.isGenerated || isOwnCode(config)
      ? judging.filter((group) => group.calls > 0)
      : [generation, ...judging];
  });
}
