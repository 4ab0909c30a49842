import { z } from "zod";
import type { Message } from "../prompts/prompt.ts";

const chatSchema = z
  .array(
    z.strictObject({
      role: z.enum(["system", "developer", "user", "assistant"]),
      content: z.string(),
      name: z.enum(["example_user", "example_assistant"]).optional(),
    }),
  )
  .min(1);

/** OpenAI's messages, as far as they are plain text. An example that is marked by its name takes that role. */
export function readChat(value: unknown): Message[] {
  const { data } = chatSchema.safeParse(value);
  if (!data) throw new Error("Each message must be only a role (system, user or assistant) and a text.");
  return data.map(({ role, content, name }) => {
    const speaker = name && (name === "example_user" ? "user" : "assistant");
    return { role: speaker ?? (role === "developer" ? "system" : role), content };
  });
}

export function rolesOf(messages: Message[]): string {
  return messages.map(({ role }) => role).join(", ");
}
