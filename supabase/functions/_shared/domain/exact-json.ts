import {
  compareNumber,
  isLosslessNumber,
  isSafeNumber,
  LosslessNumber,
  parse,
  stringify,
} from "lossless-json";

/** A number that a double would round, such as 9007199254740993. `String(it)` gives it as written. */
export type ExactNumber = LosslessNumber;

export function isExactNumber(value: unknown): value is ExactNumber {
  return isLosslessNumber(value);
}

export function isJsonNumber(value: unknown): value is number | ExactNumber {
  return typeof value === "number" || isExactNumber(value);
}

/** An `ExactNumber` is an object to `typeof`, so ask this instead. */
export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isExactNumber(value);
}

/** The value of a JSON number's text. */
export function readNumber(text: string): number | ExactNumber {
  return isSafeNumber(text) ? Number(text) : new LosslessNumber(text);
}

/** -1, 0 or 1, by value: 1e20 equals 100000000000000000000. */
export function compareNumbers(a: number | ExactNumber, b: number | ExactNumber): number {
  return compareNumber(String(a), String(b));
}

/** `JSON.parse`, except that a number that it would round is an `ExactNumber`. */
export function parseJson(text: string): unknown {
  return parse(text, null, { parseNumber: readNumber, onDuplicateKey: ({ newValue }) => newValue });
}

/** `JSON.stringify`, with every digit of an `ExactNumber`. */
export function stringifyJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? "null";
}
