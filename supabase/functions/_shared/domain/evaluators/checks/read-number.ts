// @ts-types="npm:@types/big.js@7.0.0"
import Big from "big.js";

export const DECIMAL_MARKS = [".", ","] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

export interface Numeral {
  text: string;
  /** Undefined for digits that belong together but are not one number, such as a date or a version. */
  value: Big | undefined;
  /** The 1.2 of "1.2 million". */
  unscaled?: Big;
}

// Both bound the work of exact arithmetic.
const LONGEST_NUMERAL = 400;
const LARGEST_POWER = 400;

const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;
/** LaTeX and typography, respelt as one would type them. */
const RESPELLINGS: Array<[RegExp, (found: string, ...groups: string[]) => string]> = [
  [SUPERSCRIPTS, (power) => `^${power.normalize("NFKC")}`],
  [/(?<=\d)(?=[¼-¾⅐-⅞]|\\[dt]?frac)/g, () => " "],
  [/[¼-¾⅐-⅞]/g, (part) => part.normalize("NFKC")],
  [/(?![0-9])\p{Nd}/gu, (digit) => String(digitValue(digit))],
  [/(?<=\d)[．٫](?=\d)/g, () => "."],
  [/٬|(?<=\d)，(?=\d{3}(?!\d))/g, () => ","],
  [/[⁄∕]/g, () => "/"],
  [/\\[,;: ]|(?<=\d)~(?=\d{3}(?!\d))|\p{Zs}/gu, () => " "],
  [/\\!|\\(?=[$%])/g, () => ""],
  // A space may follow a true minus that has nothing to subtract from, or any dash where a value must begin.
  // Elsewhere "- 7" is a bullet, a pause or a subtraction.
  [/(?<!(?:[\d%)\]}]|(?<!\p{L})\p{L}) {0,3})− +/gu, () => "-"],
  [/[−–‒‐‑﹣－]|(?<!\S)—/g, () => "-"],
  [/(?<=(?:[=≈:({[]|\\approx|(?<!\S)(?:\$\$?|\*\*)) {0,3})- +/g, () => "-"],
  [/-(?:[*_`]{1,3}|\\(?:boxed|text|textbf|mathbf)\{)(?=[\d\\\p{Sc}])/gu, () => "-"],
  [/\{([.,])\}/g, (_, mark) => mark],
  [/\^\{([+-]?\d+)\}/g, (_, power) => `^${power}`],
  [/\\[dt]?frac(?:\{(-?[\d.,]+)\}|(\d))(?:\{([\d.,]+)\}|(\d))/g, respellFraction],
  [/(?<=\d) ?(?:[×x*·]|\\times|\\cdot) ?10\^(?=[+-]?\d)/g, () => "e"],
];

// A hyphen after a letter or digit joins a range or a name, and is no sign.
const SIGN = String.raw`(?:(?<![\p{LC}\d%])(?<sign>[+-]))?`;
const CURRENCY_CODE = Intl.supportedValuesOf("currency").join("|");
const CURRENCY = String.raw`(?:(?:(?<=[+-])[A-Z]{1,2})?\p{Sc} ?|(?<=[+-])(?:${CURRENCY_CODE}) ?)?`;
const SPACED = String.raw`(?<!\p{LC})[1-9]\d{0,2}(?: \d{3})+(?!\d)`;
const DIGITS = String.raw`(?:${SPACED}|\d+|(?<![\p{L}\d.])\.\d+)(?:[.,'’]\d+)*(?:[eE][+-]?\d+)?`;
const DATE = String.raw`\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d{4}`;
const ROOT = String.raw`(?:√|\\sqrt\{?)${DIGITS}`;
const FORMULA = String.raw`\\[dt]?frac(?:\{(?:[^{}]|\{[^{}]{0,50}\}){0,50}\}){2}|(?:π|\\pi)(?=/\d)`;
const MIXED = String.raw`(?<![\p{LC}\d])\d{1,3} \d{1,2}/\d+`;
const JOINED = String.raw`(?:(?: ?/ ?|:|\^[+-]?)${DIGITS}|/?${ROOT}|/? ?(?:π|\\pi\b))*`;
const POWERS = { hundred: 2, thousand: 3, million: 6, billion: 9, trillion: 12 };
const SCALE_WORD = Object.keys(POWERS)
  .flatMap((word) => [word, word.charAt(0).toUpperCase() + word.slice(1), word.toUpperCase()])
  .join("|");
const SCALE = String.raw`(?:[*}$]{0,3}[ -]?(?:\\text\{ ?)?(?:${SCALE_WORD})s?(?!\p{L})){1,3}`;
/** With `more`, it is a sum such as "2 million 500 thousand", which is not read. */
const SCALED = String.raw`(?:(?<scale>${SCALE})(?<more>(?: \d{1,3}${SCALE})+)?)?`;
/** The first branch passes over the power of a unit, as in m^2. */
const NUMERAL = new RegExp(
  String.raw`\^[+-]?\d+|${SIGN}${CURRENCY}(?<body>(?:(?:${DATE})(?!\d)|${ROOT}|${FORMULA}|${MIXED}|${DIGITS})${JOINED})${SCALED}`,
  "gu",
);
const AROUND_A_NUMBER = /\\boxed|\\[()[\]]|[\s\p{Sc}%{}]/gu;

/** Unicode keeps each script's digits together, from 0 to 9. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return before % 10;
}

/** Each part is in braces or is a lone digit, so two of the four groups are empty. */
function respellFraction(_: string, ...groups: string[]): string {
  return groups.slice(0, 4).filter(Boolean).join("/");
}

function respell(text: string): string {
  return RESPELLINGS.reduce((respelt, [pattern, spelling]) => respelt.replace(pattern, spelling), text);
}

/** Digits before the mark are plain, or grouped in one way: by thousands, or as in 1,25,000. */
function withMark(digits: string, mark: DecimalMark): string | undefined {
  const [whole = "", fraction = "0", ...more] = digits.split(mark);
  const isWhole = /^(?:\d*|[1-9]\d{0,2}(\D)(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})$/.test(whole);
  const isNumber = isWhole && more.length === 0 && /^\d+$/.test(fraction);
  return isNumber ? `0${whole.replace(/\D/g, "")}.${fraction}` : undefined;
}

function readDecimal(text: string, preferred: DecimalMark): Big | undefined {
  const [, digits, power = "0"] = /^([\d.,'’ ]+)(?:e([+-]?\d+))?$/i.exec(text.trim()) ?? [];
  if (digits === undefined || Math.abs(Number(power)) > LARGEST_POWER) return undefined;
  const plain = withMark(digits, preferred) ?? withMark(digits, preferred === "." ? "," : ".");
  return plain === undefined ? undefined : new Big(`${plain}e${Number(power)}`);
}

function readValue(text: string, mark: DecimalMark): Big | undefined {
  if (text.length > LONGEST_NUMERAL) return undefined;
  const [, base, power] = /^(\d{1,3})\^([+-]?\d{1,2})$/.exec(text) ?? [];
  if (base !== undefined && Number(base) > 0) {
    const raised = new Big(base).pow(Math.abs(Number(power)));
    return Number(power) < 0 ? divide(new Big(1), raised) : raised;
  }
  const [, whole = "0", above, below] = /^(?:(\d+) (?=\d{1,2}\/))?([^/]+)\/([^/]+)$/.exec(text) ?? [];
  if (above === undefined || below === undefined) return readDecimal(text, mark);
  const [numerator, denominator] = [readDecimal(above, mark), readDecimal(below, mark)];
  if (!numerator || !denominator || denominator.eq(0)) return undefined;
  return divide(numerator.plus(denominator.times(whole)), denominator);
}

/** Big divides to 20 decimal places, which would make a small quotient 0. */
function divide(numerator: Big, denominator: Big): Big {
  const shift = Math.max(0, denominator.e - numerator.e) + 2;
  const quotient = numerator.times(`1e${shift}`).div(denominator).times(`1e${-shift}`);
  return quotient.times(denominator).eq(numerator) ? quotient : quotient.prec(20);
}

function powerOf(scale: string): number {
  return Object.entries(POWERS).reduce(
    (sum, [word, power]) => sum + power * (scale.toLowerCase().split(word).length - 1),
    0,
  );
}

/** The first or last number of a text, or the one that is all of it. It is read whole or not at all. */
export function findNumeral(
  text: string,
  pick: "first" | "last" | "whole",
  mark: DecimalMark,
): Numeral | undefined {
  const respelt = respell(text);
  const all = [...respelt.matchAll(NUMERAL)].filter(({ groups }) => groups?.body !== undefined);
  const found = all.at(pick === "last" ? -1 : 0);
  if (!found) return undefined;
  if (pick === "whole" && respelt.replace(found[0], "").replace(AROUND_A_NUMBER, "") !== "") return undefined;
  const { sign, body = "", scale, more } = found.groups ?? {};
  const size = more ? undefined : readValue(body, mark);
  const value = sign === "-" && !size?.eq(0) ? size?.neg() : size;
  if (!value || !scale) return { text: found[0], value };
  return { text: found[0], value: value.times(`1e${powerOf(scale)}`), unscaled: value };
}
