import { answerSoFar, splitThinking } from "../domain/models/thinking.ts";
import { StreamStopped } from "../stream-stopped.ts";
import { type CallPiece, type Completion, NOTHING } from "./completion.ts";
import { STOPPED } from "./reply.ts";

function isWholeJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Some servers give parallel calls the same index, or none, so a new id always starts a new call. */
function continuedCall(calls: CallPiece[], piece: CallPiece): CallPiece | undefined {
  const atIndex = calls.filter(({ index }) => piece.index === undefined || index === piece.index);
  const call = atIndex.findLast(({ id }) => !piece.id || id === piece.id);
  // Others repeat one id, or give none. A name that follows whole arguments is then the only sign of the next call.
  const isNext = piece.name !== "" && call !== undefined && isWholeJson(call.arguments);
  return isNext ? undefined : call;
}

function withPiece(calls: CallPiece[], piece: CallPiece): CallPiece[] {
  const call = continuedCall(calls, piece);
  if (!call) return [...calls, piece];
  return calls.with(calls.indexOf(call), {
    ...call,
    // Some servers repeat the name in every piece.
    name: piece.name === call.name ? call.name : call.name + piece.name,
    arguments: call.arguments + piece.arguments,
    signature: call.signature ?? piece.signature,
  });
}

/** A repeated id and name that no arguments followed was only an echo. A real second call needs an id of its own. */
function withoutRepeatedIds(calls: CallPiece[], call: CallPiece): CallPiece[] {
  if (!call.id || !calls.some(({ id }) => id === call.id)) return [...calls, call];
  const echoed = calls.findLast(({ name }) => name === call.name);
  if (!echoed || call.arguments.trim() !== "") return [...calls, { ...call, id: "" }];
  return calls.with(calls.indexOf(echoed), { ...echoed, signature: echoed.signature ?? call.signature });
}

/** Gives the completion that the chunks add up to, and passes on the answer's text as it comes, without the thinking. */
export async function collectStream(
  chunks: AsyncIterable<Completion>,
  onText: (text: string) => void,
): Promise<Completion> {
  const whole = { ...NOTHING };
  let isAnswering = false;
  for await (const chunk of chunks) {
    whole.content += chunk.content;
    whole.refusal += chunk.refusal;
    whole.thinking += chunk.thinking;
    whole.calls = chunk.calls.reduce(withPiece, whole.calls);
    whole.hasMessage ||= chunk.hasMessage;
    whole.finishReason = chunk.finishReason ?? whole.finishReason;
    whole.error ??= chunk.error;
    const answer: string = isAnswering || !chunk.content ? chunk.content : answerSoFar(whole.content);
    isAnswering ||= answer !== "";
    try {
      if (answer || chunk.refusal) onText(answer || chunk.refusal);
    } catch (thrown) {
      if (!(thrown instanceof StreamStopped)) throw thrown;
      // Leaving the loop closes the connection, which is what stops a provider.
      return { ...whole, calls: [], finishReason: STOPPED };
    }
  }
  if (whole.finishReason === undefined && !whole.error)
    throw new Error("the stream ended before the answer did");
  // An answer such as "<" was held back as the possible start of a thinking block.
  const held = isAnswering ? "" : splitThinking(whole.content).answer;
  if (held) onText(held);
  return { ...whole, calls: whole.calls.reduce(withoutRepeatedIds, []) };
}
