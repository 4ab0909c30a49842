import { LIMITS } from "../../domain/limits.ts";
import { fillPrompt } from "../../domain/conversations/fill-prompt.ts";
import type { Spoken } from "../../domain/conversations/sent-message.ts";
import { withSteps } from "../../domain/conversations/steps.ts";
import {
  type FixedPrompt,
  type Prompt,
  requiredColumns,
  type RowValues,
} from "../../domain/prompts/prompt.ts";
import { readResponseSchema } from "../../domain/prompts/response-schema.ts";
import { filledSize, missingVariables, readValues } from "../../domain/prompts/template.ts";
import { toolDefinitions } from "../../domain/prompts/tool.ts";
import type { Reply } from "../../llm/reply.ts";
import type { Question, ReplyFormat } from "../../llm/request.ts";
import { Refusal } from "../../refusal.ts";

function replyFormat({ response_format, response_schema }: Prompt): ReplyFormat {
  if (response_format !== "schema") return { type: response_format };
  const read = readResponseSchema(response_schema);
  if (!read.ok) throw new Refusal(400, `The response schema is not usable. ${read.problem}`);
  return { type: "schema", name: "response", schema: read.schema };
}

/** An absent variable would be filled with nothing, and the call still paid for. */
export function requireValues(needed: string[], given: string[], advice = ""): void {
  const missing = missingVariables([...new Set(needed)], given);
  if (missing.length > 0)
    throw new Refusal(400, `Please provide a value for variable: ${missing.join(", ")}.${advice}`);
}

function requireRoom(characters: number): void {
  if (characters <= LIMITS.filledPromptCharacters) return;
  throw new Refusal(
    400,
    `The filled prompt is over the limit of ${LIMITS.filledPromptCharacters / 1e6} million characters.`,
  );
}

/** The next call of a prompt on a row, after these steps of its conversation. */
export function generationQuestion(prompt: FixedPrompt, row: RowValues, steps: Spoken[] = []): Question {
  const { messages, parameters, tools } = prompt;
  const { values, problem } = readValues(requiredColumns(messages, tools), row);
  if (problem) throw new Refusal(400, problem);
  const texts = [...messages.map(({ content }) => content), ...tools.map(({ result = "" }) => result)];
  requireRoom(steps.reduce((sum, { content }) => sum + content.length, filledSize(texts, values)));
  const filled = fillPrompt(prompt, values);
  if (filled.problem) throw new Refusal(400, filled.problem);
  if (filled.messages.length === 0)
    throw new Refusal(400, "The conversation is empty, so there is nothing to send.");
  return {
    messages: withSteps(filled, steps),
    parameters,
    tools: toolDefinitions(tools),
    format: replyFormat(prompt),
  };
}

/** An empty reply that the model did not choose is a failed call, not a bad answer. */
export function emptyReplyProblem({ text, stopReason }: Reply): string | undefined {
  if (text !== "" || stopReason !== "length") return undefined;
  return "The answer was cut off before any text: the model spent its tokens on reasoning. Raise max tokens, or lower the reasoning effort.";
}
