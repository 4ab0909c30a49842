import { z } from "zod";
import { judgeMessages, VERDICT_SCHEMA } from "../domain/judge-prompt.ts";
import type { ModelRules } from "../domain/model.ts";
import { effortFor } from "../domain/parameters.ts";
import {
  DEFAULT_PARAMETERS,
  fillMessages,
  type Message,
  parametersSchema,
  type PromptParameters,
  type RowValues,
} from "../domain/prompt.ts";
import { valueOf } from "../domain/template.ts";
import { truncate } from "../domain/text.ts";
import { readVerdict } from "../domain/verdict.ts";
import type { Reply } from "../llm/reply.ts";
import type { Question } from "../llm/request.ts";

export const judgeSchema = z.object({
  name: z.string(),
  goal: z.string(),
  instructions: z.string(),
  expected_column: z.string().nullable(),
  parameters: parametersSchema,
});
export type Judge = z.infer<typeof judgeSchema>;

export interface JudgedOutput {
  messages: Message[];
  values: RowValues;
  output: string;
  /** What was wrong with the judge's first reply, when this is the second ask. */
  earlierProblem: string | null;
}

/** A model that cannot be told to skip thinking needs room for it, or its verdict is cut off. */
export function judgeParameters(rules: ModelRules): PromptParameters {
  // Of the models that take no effort, those that think refuse a temperature.
  const mayThink = rules.reasoning_efforts.length > 0 || rules.takes_sampling === "never";
  const thinks = mayThink && effortFor(DEFAULT_PARAMETERS, rules) !== "none";
  return { ...DEFAULT_PARAMETERS, temperature: 0, maxTokens: thinks ? 4096 : 1024 };
}

export function expectedValue(column: string | null | undefined, values: RowValues): string | undefined {
  return column ? (valueOf(values, column) ?? "") : undefined;
}

export function judgeQuestion(
  judge: Judge,
  { messages, values, output, earlierProblem }: JudgedOutput,
): Question {
  const expected = expectedValue(judge.expected_column, values);
  const asked: Message[] = judgeMessages({
    ...judge,
    input: fillMessages(messages, values),
    output,
    expected,
  });
  if (earlierProblem !== null) {
    asked.push({
      role: "user",
      content: `An earlier reply could not be used. ${earlierProblem} Reply with the JSON object alone.`,
    });
  }
  const format = { type: "schema", name: "verdict", schema: VERDICT_SCHEMA } as const;
  return { messages: asked, parameters: judge.parameters, tools: [], format };
}

export function readJudgeReply({ text, stopReason }: Reply): ReturnType<typeof readVerdict> {
  if (stopReason === "refusal") return { ok: false, problem: `The judge refused: ${truncate(text, 300)}` };
  const verdict = readVerdict(text);
  if (verdict.ok || stopReason !== "length") return verdict;
  return { ok: false, problem: "The judge's reply was cut off by its token limit." };
}
