const OPENING = "<think>";
const CLOSING = "</think>";
const CLOSING_LINE = /^[ \t]*<\/think>[ \t]*$/m;

export interface SplitOutput {
  /** Empty when the model showed none. */
  thinking: string;
  answer: string;
  /** The model was cut off while it thought, so there is no answer. */
  isUnclosed: boolean;
}

/** The text from where its leading thinking starts, or undefined if it has none. */
function fromThinking(text: string): string | undefined {
  if (text.trimStart().startsWith(OPENING)) return text.trimStart().slice(OPENING.length);
  // Some chat templates write the opening tag themselves, so that the output has only the closing one.
  const end = text.search(CLOSING_LINE);
  return end >= 0 && !/<\/?think>/.test(text.slice(0, end)) ? text : undefined;
}

/** Takes the leading thinking off an output. Any other output is its own answer, to the character. */
export function splitThinking(output: string): SplitOutput {
  const thoughts: string[] = [];
  let answer = output;
  let isUnclosed = false;
  for (let inside = fromThinking(answer); inside !== undefined; inside = fromThinking(answer)) {
    const end = inside.indexOf(CLOSING);
    isUnclosed = end < 0;
    thoughts.push(isUnclosed ? inside : inside.slice(0, end));
    answer = isUnclosed ? "" : inside.slice(end + CLOSING.length).trimStart();
  }
  return { thinking: joinThoughts(thoughts), answer, isUnclosed };
}

export function joinThoughts(thoughts: string[]): string {
  return thoughts
    .map((thought) => thought.trim())
    .filter(Boolean)
    .join("\n\n");
}

/**
 * What seems to be answer in the start of an output. It is empty while that may yet be a tag. Thinking with no opening
 * tag cannot be known before it ends, and to wait for that would stop every answer from streaming.
 */
export function answerSoFar(start: string): string {
  const { answer } = splitThinking(start);
  return [OPENING, CLOSING].some((tag) => tag.startsWith(answer.trimStart())) ? "" : answer;
}
