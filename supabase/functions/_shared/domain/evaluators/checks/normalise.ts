import { z } from "zod";
import { flag } from "./check.ts";

export const textOptions = z.strictObject({
  ignore_case: z.boolean().default(true),
  ignore_spacing: z.boolean().default(true),
});
export const valueOptions = textOptions.extend({ ignore_number_format: z.boolean().default(true) });
export const textFields = { ignore_case: flag("Ignore case"), ignore_spacing: flag("Ignore spacing") };
export const valueFields = { ...textFields, ignore_number_format: flag("Ignore number format") };
type TextOptions = z.infer<typeof textOptions>;
export type ValueOptions = z.infer<typeof valueOptions>;

// A leading zero marks a code, not a quantity, and a comma only ever groups thousands.
const NUMBER = /^([+−–-]?)[$€£¥]?([+−–-]?)(0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)?(?:\.(\d*[1-9])?0*)?$/;
const LONGEST_NUMBER = 100;

/** One spelling for each number. It stays text, so that long numbers keep every digit. */
function plainNumber(text: string): string | undefined {
  const match = text.length <= LONGEST_NUMBER && /\d/.test(text) ? NUMBER.exec(text) : null;
  if (!match) return undefined;
  const [, before = "", after = "", whole = "0", fraction] = match;
  const sign = before + after;
  if (sign.length > 1) return undefined;
  const digits = whole.replaceAll(",", "") + (fraction ? `.${fraction}` : "");
  return sign === "" || sign === "+" || digits === "0" ? digits : `-${digits}`;
}

function plainSpacing(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[‘’‚‛‹›ʼ]/g, "'")
    .replace(/[“”„‟«»]/g, '"');
}

/**
 * Going by way of capitals joins ß with ss and ﬁ with fi, and gives a label its proper final ς.
 * Turkish ı is a letter of its own and is kept out of that; İ is the capital of i.
 */
function foldCase(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("i\u0307", "i")
    .replace(/[^ı]+/g, (letters) => letters.toUpperCase().toLowerCase());
}

function normaliseText(text: string, options: TextOptions): string {
  const spaced = options.ignore_spacing ? plainSpacing(text) : text;
  return (options.ignore_case ? foldCase(spaced) : spaced).normalize("NFC");
}

/**
 * I is the capital of i, but in Turkish of ı. No one spelling can stand for both and keep kır apart from kir, so two
 * texts are compared once in each way.
 */
function inEitherAlphabet(
  text: string,
  options: TextOptions,
  testFor: (text: string) => (other: string) => boolean,
): (other: string) => boolean {
  const test = testFor(text);
  const asTurkish = (given: string): string => given.normalize("NFC").replaceAll("I", "ı");
  return (other) =>
    test(other) ||
    (options.ignore_case && (text + other).includes("ı") && testFor(asTurkish(text))(asTurkish(other)));
}

/** A test of whether a text holds a part. The part may end in mid-word, where its final ς is a σ. */
export function includesText(text: string, options: TextOptions): (part: string) => boolean {
  const searchable = (given: string): string => {
    const normal = normaliseText(given, options);
    return options.ignore_case ? normal.replaceAll("ς", "σ") : normal;
  };
  return inEitherAlphabet(text, options, (given) => {
    const whole = searchable(given);
    return (part) => whole.includes(searchable(part));
  });
}

/** A test of whether another text is this one, but for what the options ignore. */
export function equalsValue(text: string, options: ValueOptions): (other: string) => boolean {
  return inEitherAlphabet(text, options, (given) => {
    const normal = normaliseValue(given, options);
    return (other) => normaliseValue(other, options) === normal;
  });
}

export function normaliseValue(text: string, options: ValueOptions): string {
  const normal = normaliseText(text, options);
  return (options.ignore_number_format ? plainNumber(normal) : undefined) ?? normal;
}
