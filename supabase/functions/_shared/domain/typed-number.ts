const THOUSANDS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/** Commas group thousands where they can, as in 1,250. Any other is a decimal mark, and is never just dropped. */
export function typedNumber(typed: string): string {
  const text = typed.normalize("NFKC").replace(/[\s$]/g, "").replace("−", "-");
  return THOUSANDS.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
}
