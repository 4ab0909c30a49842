import { z } from "zod";
import { cleanText, truncate } from "../domain/text.ts";

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    tool_calls: z
      .array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) }))
      .nullish(),
  }),
});
const completionSchema = z.object({ choices: z.tuple([choiceSchema], z.unknown()) });

export interface Reply {
  text: string;
  /** The provider's finish reason, or "refusal". */
  stopReason: string;
}

function parseOrKeep(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

function textOf({ content, refusal, tool_calls }: z.infer<typeof choiceSchema>["message"]): string {
  if (refusal) return refusal;
  if (!tool_calls?.length) return content ?? "";
  const calls = tool_calls.map((call) => ({
    name: call.function.name,
    arguments: parseOrKeep(call.function.arguments),
  }));
  return JSON.stringify({ ...(content && { content }), tool_calls: calls }, null, 2);
}

/** Undefined when the body is not a chat completion. The text is cleaned, so one reply cannot fail a whole batch. */
export function readReply(body: unknown): Reply | undefined {
  const choice = completionSchema.safeParse(body).data?.choices[0];
  if (!choice) return undefined;
  const stopReason = choice.message.refusal
    ? "refusal"
    : truncate(cleanText(choice.finish_reason ?? "stop"), 40);
  return { text: cleanText(textOf(choice.message)), stopReason };
}
