import type { Random } from "../../functions/_shared/domain/random.ts";

const ASKS_FOR_LABEL = /\b(one label|label only|only the label)\b/i;
const LISTED = /(?<![\p{L}_])(?:[\p{L}_]{1,40}, ){1,100}[\p{L}_]{1,40},? or [\p{L}_]{1,40}/u;
const DEFINED = /^([\p{L}_]{1,40}): (.+)$/gmu;

/** The first letters of each longer word, so that "charged" meets "charges". */
export function stemsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/(?<!\p{L})\p{L}{4}/gu));
}

/** Each label with the words that describe it: from lines of "label: meaning", or from "a, b or c". */
function offeredLabels(text: string): Array<{ label: string; meaning: string }> {
  const defined = [...text.matchAll(DEFINED)].map(([meaning, label = ""]) => ({ label, meaning }));
  if (defined.length > 2) return defined;
  return (LISTED.exec(text)?.[0].split(/,? or |, /) ?? []).map((label) => ({ label, meaning: label }));
}

/** For a request that offers labels and asks for one: the label that shares most words with its last paragraph. */
export function chooseLabel(messages: string[], random: Random): string | undefined {
  const text = messages.join("\n\n");
  if (!ASKS_FOR_LABEL.test(text)) return undefined;
  const subject = stemsOf(text.trimEnd().split("\n\n").at(-1) ?? "");
  const ranked = random.shuffle(offeredLabels(text)).map(({ label, meaning }) => ({
    label,
    shared: [...stemsOf(meaning)].filter((stem) => subject.has(stem)).length,
  }));
  return ranked.sort((a, b) => b.shared - a.shared)[0]?.label;
}
