import { z } from "zod";
import { withoutFileData } from "../../domain/attachments/source.ts";
import { fillPrompt } from "../../domain/conversations/fill-prompt.ts";
import type { SentMessage, Spoken } from "../../domain/conversations/sent-message.ts";
import { laterMessages } from "../../domain/conversations/steps.ts";
import { fileTypeOf } from "../../domain/prompts/variable.ts";
import { fillEvaluator, isFilledFromRows } from "../../domain/evaluators/evaluator-template.ts";
import { type Kpi, evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import {
  BOUNDED_VERDICT_SCHEMA,
  judgeMessages,
  VERDICT_SCHEMA,
} from "../../domain/evaluators/judge-prompt.ts";
import type { ModelRules } from "../../domain/models/model.ts";
import { effortFor } from "../../domain/models/parameters.ts";
import {
  DEFAULT_PARAMETERS,
  type FixedPrompt,
  parametersSchema,
  type PromptParameters,
  type RowValues,
} from "../../domain/prompts/prompt.ts";
import { valueOf } from "../../domain/prompts/template.ts";
import { truncate } from "../../domain/text.ts";
import { splitThinking } from "../../domain/models/thinking.ts";
import { toolDefinitions } from "../../domain/prompts/tool.ts";
import {
  BOUNDED_PREFERENCE_SCHEMA,
  commonPrompt,
  type PairCase,
  pairwiseMessages,
  PREFERENCE_SCHEMA,
} from "../../domain/evaluators/pairwise-prompt.ts";
import type { Reply } from "../../llm/reply.ts";
import type { Question } from "../../llm/request.ts";

export const runEvaluatorSchema = evaluatorSchema.extend({
  variables: z.array(z.string()),
  outdated: z.boolean(),
});
export const judgeSchema = runEvaluatorSchema.extend({ parameters: parametersSchema });
export type Judge = z.infer<typeof judgeSchema>;

export interface JudgedOutput {
  prompt: Pick<FixedPrompt, "messages" | "tools" | "variable_types">;
  values: RowValues;
  output: string;
  context: string | null;
  steps?: Spoken[] | null;
  /** What was wrong with the judge's first reply, when this is the second ask. */
  earlierProblem: string | null;
}

/** A model that cannot be told to skip thinking needs room for it, or its verdict is cut off. */
export function judgeParameters(rules: ModelRules): PromptParameters {
  // Of the models that take no effort, those that think refuse a temperature.
  const mayThink = rules.reasoning_efforts.length > 0 || rules.takes_sampling === "never";
  const thinks = rules.always_thinks ?? (mayThink && effortFor(DEFAULT_PARAMETERS, rules) !== "none");
  return { ...DEFAULT_PARAMETERS, temperature: 0, maxTokens: thinks ? 4096 : 1024 };
}

export function expectedValue(column: string | null | undefined, values: RowValues): string | undefined {
  return column ? (valueOf(values, column) ?? "") : undefined;
}

/** A run's evaluator with its variables filled from this row. It throws when the row cannot fill them. */
export function evaluatorForRow(evaluator: z.infer<typeof runEvaluatorSchema>, values: RowValues): Kpi {
  if (!isFilledFromRows(evaluator)) return evaluator;
  const filled = fillEvaluator(evaluator, values);
  if (!filled.ok) throw new Error(filled.problem);
  return filled.evaluator;
}

/** A rubric that names a file gets no base64. The judge sees the file itself in the input. */
function withFileMarks({ variable_types }: JudgedOutput["prompt"], values: RowValues): RowValues {
  if (!variable_types) return values;
  return Object.fromEntries(
    Object.entries(values).map(([name, cell]) => [
      name,
      fileTypeOf(name.normalize(), variable_types) ? withoutFileData(cell) : cell,
    ]),
  );
}

/** An output that was stored whole may still begin with its thinking. */
function sideOf({
  prompt,
  values,
  output,
  context,
  steps,
}: Omit<JudgedOutput, "earlierProblem">): PairCase["first"] {
  const { answer, isUnclosed } = splitThinking(output);
  if (isUnclosed)
    throw new Error("The output was cut off while the model thought, so there is no answer to judge.");
  return { output: answer, context, conversation: laterMessages(fillPrompt(prompt, values), steps) };
}

function caseOf(
  judge: Judge,
  prompt: JudgedOutput["prompt"],
  values: RowValues,
): Omit<PairCase, "first" | "second"> {
  return {
    ...evaluatorForRow(judge, withFileMarks(prompt, values)),
    input: fillPrompt(prompt, values).messages,
    tools: toolDefinitions(prompt.tools),
    expected: expectedValue(judge.expected_column, values),
  };
}

function questionOf(
  judge: Judge,
  messages: SentMessage[],
  earlierProblem: string | null,
  format: Question["format"],
): Question {
  if (earlierProblem !== null) {
    messages.push({
      role: "user",
      content: `An earlier reply could not be used. ${earlierProblem} Reply with the JSON object alone.`,
    });
  }
  return { messages, parameters: judge.parameters, tools: [], format };
}

export function judgeQuestion(judge: Judge, judged: JudgedOutput): Question {
  const messages = judgeMessages({ ...sideOf(judged), ...caseOf(judge, judged.prompt, judged.values) });
  return questionOf(judge, messages, judged.earlierProblem, {
    type: "schema",
    name: "verdict",
    schema: VERDICT_SCHEMA,
    bounded: BOUNDED_VERDICT_SCHEMA,
  });
}

export function pairwiseQuestion(
  judge: Judge,
  first: JudgedOutput,
  second: Omit<JudgedOutput, "earlierProblem">,
): Question {
  const tools = new Map([...first.prompt.tools, ...second.prompt.tools].map((tool) => [tool.name, tool]));
  const prompt = {
    ...commonPrompt(first.prompt, second.prompt),
    tools: [...tools.values()].sort((one, other) => one.name.localeCompare(other.name)),
  };
  const messages = pairwiseMessages({
    ...caseOf(judge, prompt, first.values),
    first: sideOf(first),
    second: sideOf(second),
  });
  return questionOf(judge, messages, first.earlierProblem, {
    type: "schema",
    name: "preference",
    schema: PREFERENCE_SCHEMA,
    bounded: BOUNDED_PREFERENCE_SCHEMA,
  });
}

export function readJudgeReply<Read extends { ok: boolean }>(
  { text, stopReason }: Reply,
  read: (text: string) => Read,
): Read | { ok: false; problem: string } {
  if (stopReason === "refusal") return { ok: false, problem: `The judge refused: ${truncate(text, 300)}` };
  const verdict = read(text);
  if (verdict.ok || stopReason !== "length") return verdict;
  return { ok: false, problem: "The judge's reply was cut off by its token limit." };
}
