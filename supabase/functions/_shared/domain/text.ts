// With the `u` flag a whole pair is one code point, so only a lone half is a surrogate.
const LONE_SURROGATE = /\p{Surrogate}/gu;
const REPLACEMENT = "\uFFFD";
const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** Replaces the characters that Postgres refuses to store. */
export function cleanText(text: string): string {
  return text.replaceAll("\0", REPLACEMENT).replace(LONE_SURROGATE, REPLACEMENT);
}

/** At most `max` code points, the ellipsis included. An emoji or an accented letter is never cut in two. */
export function truncate(text: string, max: number): string {
  if (max < 1) return "";
  const head = Array.from(text.slice(0, 2 * max + 1));
  if (head.length <= max) return text;
  const allowed = head.slice(0, max).join("");
  const lastGrapheme = graphemes.segment(allowed).containing(allowed.length - 1);
  return `${allowed.slice(0, lastGrapheme?.index)}…`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
