const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_MESSAGE = 3;

export interface Ending {
  content: string;
  finishReason: "stop" | "length";
}

export function countTokens(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

export function countPromptTokens(messages: string[]): number {
  return messages.reduce((sum, text) => sum + countTokens(text) + TOKENS_PER_MESSAGE, 0);
}

/** Ends a text where a model would: before the first stop sequence, or at the token cap if that comes sooner. */
export function endText(text: string, stop: string | string[] | null | undefined, tokenCap: number): Ending {
  const stops = [stop ?? []].flat().filter((sequence) => sequence !== "" && text.includes(sequence));
  const stopped = text.slice(0, Math.min(text.length, ...stops.map((sequence) => text.indexOf(sequence))));
  if (countTokens(stopped) <= tokenCap) return { content: stopped, finishReason: "stop" };
  const content = stopped.slice(0, tokenCap * CHARACTERS_PER_TOKEN).replace(/[\uD800-\uDBFF]$/, "");
  return { content, finishReason: "length" };
}

/** The pieces in which a text is streamed: each word with the space before it. */
export function streamedPieces(text: string): string[] {
  return text.match(/\s*\S+|\s+/g) ?? [];
}
