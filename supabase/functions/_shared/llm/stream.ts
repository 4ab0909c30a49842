import type { ChatCompletionChunk } from "openai/resources/chat/completions";

interface ToolCall {
  function: { name: string; arguments: string };
}

/** Passes each piece of text on as it comes, and gives the completion that the chunks add up to. */
export async function collectStream(
  chunks: AsyncIterable<Partial<ChatCompletionChunk>>,
  onText: (text: string) => void,
): Promise<object> {
  const message = { content: "", refusal: "" };
  const toolCalls = new Map<number, ToolCall>();
  let finishReason: string | undefined;
  let usage: unknown;
  for await (const chunk of chunks) {
    usage = chunk.usage ?? usage;
    const choice: Partial<ChatCompletionChunk.Choice> | undefined = chunk.choices?.[0];
    finishReason = choice?.finish_reason ?? finishReason;
    const { content, refusal, tool_calls } = choice?.delta ?? {};
    message.content += content ?? "";
    message.refusal += refusal ?? "";
    if (content || refusal) onText(content || refusal || "");
    for (const piece of tool_calls ?? []) {
      const call = toolCalls.get(piece.index) ?? { function: { name: "", arguments: "" } };
      call.function.name += piece.function?.name ?? "";
      call.function.arguments += piece.function?.arguments ?? "";
      toolCalls.set(piece.index, call);
    }
  }
  if (finishReason === undefined) throw new Error("the stream ended before the answer did");
  const choice = {
    finish_reason: finishReason,
    message: { ...message, tool_calls: [...toolCalls.values()] },
  };
  return { choices: [choice], usage };
}
