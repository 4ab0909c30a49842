import { LIMITS } from "../../domain/limits.ts";
import { fillMessages, type Prompt, requiredColumns, type RowValues } from "../../domain/prompts/prompt.ts";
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
export function requireValues(needed: string[], given: string[]): void {
  const missing = missingVariables([...new Set(needed)], given);
  if (missing.length > 0)
    throw new Refusal(400, `Please provide a value for variable: ${missing.join(", ")}.`);
}

export function generationQuestion(prompt: Prompt, row: RowValues): Question {
  const { values, problem } = readValues(requiredColumns(prompt.messages), row);
  if (problem) throw new Refusal(400, problem);
  const texts = prompt.messages.map(({ content }) => content);
  if (filledSize(texts, values) > LIMITS.filledPromptCharacters) {
    throw new Refusal(
      400,
      `The filled prompt is over the limit of ${LIMITS.filledPromptCharacters / 1e6} million characters.`,
    );
  }
  const { parameters, tools } = prompt;
  return {
    messages: fillMessages(prompt.messages, values),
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
