const OPENING = "<think>";
const CLOSING = "</think>";

export interface SplitOutput {
  /** Empty when the model showed none. */
  thinking: string;
  answer: string;
  /** The model was cut off while it thought, so there is no answer. */
  isUnclosed: boolean;
}

/** Takes the leading `<think>` blocks off an output. Any other output is its own answer, to the character. */
export function splitThinking(output: string): SplitOutput {
  const thoughts: string[] = [];
  let answer = output;
  let isUnclosed = false;
  while (answer.trimStart().startsWith(OPENING)) {
    const inside = answer.trimStart().slice(OPENING.length);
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

/** What is sure to be answer in the start of an output. It is empty while that may yet turn out to be thinking. */
export function answerSoFar(start: string): string {
  const { answer } = splitThinking(start);
  return OPENING.startsWith(answer.trimStart()) ? "" : answer;
}
