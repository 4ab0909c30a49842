import { sourcesIn } from "../attachments/source.ts";
import { LIMITS } from "../limits.ts";
import {
  type FixedPrompt,
  INPUT_COLUMN,
  isBlankMessage,
  type Message,
  promptVariables,
  type RowValues,
} from "../prompts/prompt.ts";
import { fillTemplate, findVariables, parseTemplate, valueOf } from "../prompts/template.ts";
import { fileTypeOf } from "../prompts/variable.ts";
import { truncate } from "../text.ts";
import { contentFrom } from "./parts.ts";
import { readHistory, readTurns } from "./read-messages.ts";
import type { Part, SentMessage } from "./sent-message.ts";
import { toolOrderProblem } from "./tool-order.ts";

export type Fillable = Pick<FixedPrompt, "messages" | "variable_types">;

export interface Filled {
  /** The first call's. */
  messages: SentMessage[];
  /** What the scripted user says after each reply. */
  laterTurns: SentMessage[];
  /** Why this row cannot be sent. The messages then show it as well as they can. */
  problem?: string;
}

function fileParts(name: string, value: string, { variable_types }: Fillable, filled: Filled): Part[] {
  const type = fileTypeOf(name, variable_types);
  if (!type || value.trim() === "") return [value];
  const sources = sourcesIn(value);
  if (sources) return sources.map((source) => ({ source, type }));
  filled.problem ??= `{${name}} must be an attached file or a data URL, but it is "${truncate(value, 80)}".`;
  return [value];
}

function fillContent(template: string, prompt: Fillable, values: RowValues, filled: Filled): Part[] {
  if (!prompt.variable_types) return [fillTemplate(template, values)];
  return parseTemplate(template).flatMap((part) =>
    part.kind === "text"
      ? part.text
      : fileParts(part.name, fillTemplate(template.slice(part.from, part.to), values), prompt, filled),
  );
}

function addPlaceholder({ role, content }: Message, values: RowValues, filled: Filled): void {
  const name = `{${findVariables([content]).join()}}`;
  const cell = fillTemplate(content.trim(), values);
  const read = role === "turns" ? readTurns(cell) : readHistory(cell);
  if (read.problem !== undefined) {
    filled.problem ??= `${name} ${read.problem}`;
    filled.messages.push({ role: "user", content: cell });
  } else if (role === "history") {
    const disorder = toolOrderProblem(read.messages);
    if (disorder) filled.problem ??= `In ${name}, ${disorder}`;
    filled.messages = filled.messages.concat(read.messages);
  } else {
    const { length } = read.messages;
    if (length === 0 || length > LIMITS.conversationCalls)
      filled.problem ??= `${name} has ${length} turns, and a conversation takes 1 to ${LIMITS.conversationCalls}.`;
    filled.messages.push(...read.messages.slice(0, 1));
    filled.laterTurns = read.messages.slice(1);
  }
}

/** What a prompt sends for one row. A value is never searched for variables, and neither is a history. */
export function fillPrompt(prompt: Fillable, values: RowValues): Filled {
  const filled: Filled = { messages: [], laterTurns: [] };
  for (const message of prompt.messages.filter((candidate) => !isBlankMessage(candidate))) {
    const { role, content } = message;
    if (role === "history" || role === "turns") addPlaceholder(message, values, filled);
    else
      filled.messages.push({
        ...message,
        role,
        ...contentFrom(fillContent(content, prompt, values, filled)),
      });
  }
  const input = promptVariables(prompt.messages).length > 0 ? "" : (valueOf(values, INPUT_COLUMN) ?? "");
  if (input !== "")
    filled.messages.push({ role: "user", ...contentFrom(fileParts(INPUT_COLUMN, input, prompt, filled)) });

  const count = filled.messages.length + 2 * filled.laterTurns.length;
  // A prompt of the most messages may still be followed by its input.
  if (count > LIMITS.conversationMessages && input === "")
    filled.problem ??= `The conversation has ${count} messages; the limit is ${LIMITS.conversationMessages}.`;
  return filled;
}
