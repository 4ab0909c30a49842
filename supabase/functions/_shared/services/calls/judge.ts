import { z } from "zod";
import { withoutFileData } from "../../domain/attachments/source.ts";
import { fillPrompt } from "../../domain/conversations/fill-prompt.ts";
import type { Spoken } from "../../domain/conversations/sent-message.ts";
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
import { readVerdict } from "../../domain/evaluators/judge-reply.ts";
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

export function judgeQuestion(
  judge: Judge,
  { prompt, values, output, context, steps, earlierProblem }: JudgedOutput,
): Question {
  // An output that was stored whole may still begin with its thinking.
  const { answer, isUnclosed } = splitThinking(output);
  if (isUnclosed)
    throw new Error("The output was cut off while the model thought, so there is no answer to judge.");
  const filled = fillPrompt(prompt, values);
  const asked = judgeMessages({
    ...evaluatorForRow(judge, withFileMarks(prompt, values)),
    input: filled.messages,
    conversation: laterMessages(filled, steps),
    tools: toolDefinitions(prompt.tools),
    context,
    output: answer,
    expected: expectedValue(judge.expected_column, values),
  });
  if (earlierProblem !== null) {
    asked.push({
      role: "user",
      content: `An earlier reply could not be used. ${earlierProblem} Reply with the JSON object alone.`,
    });
  }
  const format = {
    type: "schema",
    name: "verdict",
    schema: VERDICT_SCHEMA,
    bounded: BOUNDED_VERDICT_SCHEMA,
  } as const;
  return { messages: asked, parameters: judge.parameters, tools: [], format };
}

export function readJudgeReply({ text, stopReason }: Reply): ReturnType<typeof readVerdict> {
  if (stopReason === "refusal") return { ok: false, problem: `The judge refused: ${truncate(text, 300)}` };
  const verdict = readVerdict(text);
  if (verdict.ok || stopReason !== "length") return verdict;
  return { ok: false, problem: "The judge's reply was cut off by its token limit." };
}
