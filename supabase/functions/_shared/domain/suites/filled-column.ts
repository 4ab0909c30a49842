/** The columns that hold a message as Nunjucks filled it for each row. */
export const FILLED_COLUMN = /^filled_[0-9a-f]{8}/;

/** Named by its template, so that another template, also in another commit, never gets this one's text. */
export function filledColumnOf(template: string): string {
  const hash = Array.from(template).reduce(
    (sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 16_777_619),
    0x811c9dc5,
  );
  return `filled_${(hash >>> 0).toString(16).padStart(8, "0")}`;
}
