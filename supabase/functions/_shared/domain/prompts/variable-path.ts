import { type Node, type ParseError, parseTree } from "jsonc-parser";

/** A key, or a place in a list. */
export type Step = string | number;

/** One way to read a variable's name: a column, and the steps into its JSON value. */
export interface Reading {
  column: string;
  steps: Step[];
}

// A key has no space at its edges, so `{Mr. Smith}` is one name.
const STEP = /\.(?!\s)([^.[\]]+)(?<!\s)|\[(\d+)\]/g;
const LONGEST_PATH = 512;

/** The whole name first, then ever shorter columns: `a.b[0]`, `a.b` with [0], `a` with b and [0]. */
export function readingsOf(name: string): [Reading, ...Reading[]] {
  let reading: Reading = { column: name, steps: [] };
  const readings: [Reading, ...Reading[]] = [reading];
  if (name.length > LONGEST_PATH) return readings;
  for (const { 0: typed, 1: key, 2: place, index } of [...name.matchAll(STEP)].reverse()) {
    if (index === 0 || index + typed.length !== reading.column.length) break;
    reading = { column: name.slice(0, index), steps: [key ?? Number(place), ...reading.steps] };
    readings.push(reading);
  }
  return readings;
}

/** Undefined for a text that is not JSON. The tree knows where each value is in the text. */
export function jsonTree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { disallowComments: true });
    return errors.length === 0 ? tree : undefined;
  } catch {
    // The parser recurses, so this is a full stack.
    return undefined;
  }
}

function childOf({ type, children = [] }: Node, step: Step): Node | undefined {
  const key = String(step);
  if (type === "array") return /^\d+$/.test(key) ? children[Number(key)] : undefined;
  if (type !== "object") return undefined;
  return children.findLast(({ children: [name] = [] }) => {
    const written = String(name?.value);
    return written.length <= LONGEST_PATH && written.normalize() === key;
  })?.children?.[1];
}

/** A string without its quotes, `null` as an empty cell, and anything else exactly as it is written. */
export function textAt(text: string, tree: Node | undefined, steps: Step[]): string | undefined {
  const node = steps.reduce<Node | undefined>((parent, step) => parent && childOf(parent, step), tree);
  if (!node) return undefined;
  if (node.type === "null") return "";
  return node.type === "string" ? String(node.value) : text.slice(node.offset, node.offset + node.length);
}
