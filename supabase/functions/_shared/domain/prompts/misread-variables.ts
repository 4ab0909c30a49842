import { sourcesIn } from "../attachments/source.ts";
import type { Fillable } from "../conversations/fill-prompt.ts";
import { conversationIn } from "../conversations/read-messages.ts";
import { isPlaceholder, type Message, promptVariables, requiredColumns, type RowValues } from "./prompt.ts";
import { parseTemplate, readValues } from "./template.ts";
import { fileTypeOf } from "./variable.ts";

export interface Misread {
  name: string;
  holds: "messages" | "files";
  advice: string;
}

/** The variables whose values are sent as they are written. */
export function textVariables({ messages, variable_types }: Fillable): string[] {
  const names = messages.some(isPlaceholder)
    ? promptVariables(messages.filter((message) => !isPlaceholder(message)))
    : requiredColumns(messages);
  return names.filter((name) => !fileTypeOf(name, variable_types));
}

/** Those of them that hold a conversation or a file in these rows, and were probably meant to be sent as one. */
export function misreadVariables(prompt: Fillable, rows: RowValues[]): Misread[] {
  return textVariables(prompt).flatMap((name): Misread[] => {
    const cells = rows.flatMap((row) => Object.values(readValues([name], row).values));
    if (cells.some((cell) => sourcesIn(cell)?.length)) {
      const advice = `{${name}} holds files, but is sent as text. To send the files, give the variable the type image or file.`;
      return [{ name, holds: "files", advice }];
    }
    const advice = `{${name}} holds a conversation, but is sent as JSON text. To send its messages, put it in a history message.`;
    return cells.some((cell) => conversationIn(cell)) ? [{ name, holds: "messages", advice }] : [];
  });
}

/** Puts a history message where the variable stood. The text around it keeps its order. */
export function withHistory(messages: Message[], name: string): Message[] {
  const history: Message = { role: "history", content: `{${name}}` };
  if (promptVariables(messages).length === 0) return [...messages, history];
  return messages.flatMap((message) => {
    const { role, content } = message;
    const found = parseTemplate(content).find((part) => part.kind === "variable" && part.name === name);
    if (isPlaceholder(message) || found?.kind !== "variable") return [message];
    const [before, after] = [content.slice(0, found.from).trimEnd(), content.slice(found.to).trimStart()];
    return [
      ...(before ? [{ ...message, content: before }] : []),
      history,
      ...(after ? [{ role, content: after }] : []),
    ];
  });
}
