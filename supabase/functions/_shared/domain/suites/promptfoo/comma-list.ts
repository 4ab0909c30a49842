const ITEM = /\s*(?:"((?:\\["\\]|""|[^"])*)"|([^,]+))/g;

/** `tea, "milk, warm"` is two items. */
export function splitAtCommas(text: string): string[] {
  return [...text.matchAll(ITEM)]
    .map(([, quoted, bare = ""]) => quoted?.replace(/\\(["\\])|"(")/g, "$1$2") ?? bare.trim())
    .filter((item) => item !== "");
}
