import type { Message } from "./prompt.ts";

/** The message that a variant's `content` stands for: the last user message, else the first system message. */
export function contentIndex(messages: Message[]): number {
  const lastUser = messages.findLastIndex(({ role }) => role === "user");
  return lastUser === -1 ? messages.findIndex(({ role }) => role === "system") : lastUser;
}

export function contentOf(messages: Message[]): string {
  return messages[contentIndex(messages)]?.content ?? "";
}

/** Every other message stays as it is. */
export function withContent(messages: Message[], content: string): Message[] {
  if (content === contentOf(messages)) return messages;
  const index = contentIndex(messages);
  if (index === -1) return [...messages, { role: "user", content }];
  return messages.map((message, at) => (at === index ? { ...message, content } : message));
}
