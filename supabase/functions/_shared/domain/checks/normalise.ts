import { z } from "zod";

export const textOptions = z.strictObject({
  ignore_case: z.boolean().default(true),
  ignore_spacing: z.boolean().default(true),
});
export const valueOptions = textOptions.extend({ ignore_number_format: z.boolean().default(true) });
export type ValueOptions = z.infer<typeof valueOptions>;

// A leading zero marks a code, not a quantity, and a comma only ever groups thousands.
const NUMBER = /^([+−-]?)[$€£¥]?([+−-]?)(0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)?(?:\.(\d*[1-9])?0*)?$/;
const LONGEST_NUMBER = 100;

/** One spelling for each number. It stays text, so that long numbers keep every digit. */
export function plainNumber(text: string): string | undefined {
  const match = text.length <= LONGEST_NUMBER && /\d/.test(text) ? NUMBER.exec(text) : null;
  if (!match) return undefined;
  const [, before = "", after = "", whole = "0", fraction] = match;
  const sign = before + after;
  if (sign.length > 1) return undefined;
  const digits = whole.replaceAll(",", "") + (fraction ? `.${fraction}` : "");
  return sign === "" || sign === "+" || digits === "0" ? digits : `-${digits}`;
}

export function normaliseText(text: string, options: z.infer<typeof textOptions>): string {
  const spaced = options.ignore_spacing ? text.trim().replace(/\s+/g, " ") : text;
  return (options.ignore_case ? spaced.toLowerCase() : spaced).normalize("NFC");
}

export function normaliseValue(text: string, options: ValueOptions): string {
  const normal = normaliseText(text, options);
  return (options.ignore_number_format ? plainNumber(normal) : undefined) ?? normal;
}
