import { type Node, parseTree } from "jsonc-parser";
import { compareNumber, isSafeNumber, LosslessNumber, stringify } from "lossless-json";

/** How often `JSON.stringify` has met an `ExactNumber`. */
let roundings = 0;

/** A number that a double would round, such as 9007199254740993. `String(it)` gives it as written. */
export class ExactNumber extends LosslessNumber {
  /** `JSON.stringify` would otherwise write an object in its place. */
  toJSON(): number {
    roundings += 1;
    return Number(this.value);
  }
}

/** Only a number with many digits or an exponent, or a key like "2", is worth the slower reading. An id is no number. */
const MAY_BE_CHANGED = /(?:^|[\s:,[])-?\d(?:[\d.]{15}|[\d.]{0,14}[eE])|"\d+"\s*:/;

export function isExactNumber(value: unknown): value is ExactNumber {
  return value instanceof ExactNumber;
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
  return isSafeNumber(text) ? Number(text) : new ExactNumber(text);
}

/** -1, 0 or 1, by value: 1e20 equals 100000000000000000000. */
export function compareNumbers(a: number | ExactNumber, b: number | ExactNumber): number {
  return compareNumber(String(a), String(b));
}

/** `Object.fromEntries`, except that a key like "2" stays where it is. Only a proxy can keep it from going first. */
export function orderedObject(entries: Array<[string, unknown]>): Record<string, unknown> {
  const object = Object.fromEntries(entries);
  const keys = entries.map(([key]) => key);
  if (Object.keys(object).every((key, index) => key === keys[index])) return object;
  return new Proxy(object, {
    ownKeys: (target) => [
      ...new Set([...keys.filter((key) => Object.hasOwn(target, key)), ...Reflect.ownKeys(target)]),
    ],
  });
}

function valueOf(node: Node | undefined, text: string): unknown {
  const children = node?.children ?? [];
  if (node?.type === "number") return readNumber(text.slice(node.offset, node.offset + node.length));
  if (node?.type === "array") return children.map((item) => valueOf(item, text));
  if (node?.type !== "object") return node?.value;
  return orderedObject(
    children.map(({ children: [key, value] = [] }) => [String(key?.value), valueOf(value, text)]),
  );
}

/** `JSON.parse`, except that keys keep their order, and a number that it would round is an `ExactNumber`. */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  return MAY_BE_CHANGED.test(text) ? valueOf(parseTree(text), text) : value;
}

/** Undefined for a text that is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** `JSON.stringify`, with every digit of an `ExactNumber`. */
export function stringifyJson(value: unknown, indent?: number): string {
  const before = roundings;
  // Several times faster, and right unless it had to round.
  const text = JSON.stringify(value, undefined, indent) as string | undefined;
  return (roundings === before ? text : stringify(value, null, indent)) ?? "null";
}

/** For a field that takes a value or its text: the text, if the database's client would round the value. */
export function textIfExact(value: unknown): unknown {
  const text = stringifyJson(value);
  return value === undefined || text === JSON.stringify(value) ? value : text;
}
