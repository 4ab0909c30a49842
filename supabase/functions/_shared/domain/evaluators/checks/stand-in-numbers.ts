// @ts-types="npm:@types/big.js@7.0.0"
import Big from "big.js";
import { compareNumbers, isExactNumber, isJsonNumber, isJsonObject } from "../../exact-json.ts";
import type { JsonSchema } from "../../prompts/response-schema.ts";

// The schema validator knows only doubles. So when a number would be rounded, every number of the schema and of
// the output gives way to a double that keeps its place in their order, and is whole when it is.

const COMPARED = [
  "const",
  "enum",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
];
const FIRST_STAND_IN = 1e15;
const STAND_IN = /\b1\d{15}(?:\.5)?\b/g;
const MOST_DIGITS = 1000;

type JsonNumber = Parameters<typeof compareNumbers>[0];

function numbersIn(value: unknown): JsonNumber[] {
  if (isJsonNumber(value)) return [value];
  return Array.isArray(value) || isJsonObject(value) ? Object.values(value).flatMap(numbersIn) : [];
}

function mapNumbers(value: unknown, change: (number: JsonNumber) => number): unknown {
  if (isJsonNumber(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapNumbers(item, change));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapNumbers(item, change)]));
}

function isWhole(number: JsonNumber): boolean {
  const { c: digits, e: exponent } = new Big(String(number));
  return digits.length <= exponent + 1;
}

function isMultiple(number: JsonNumber, of: JsonNumber): boolean {
  const [a, b] = [new Big(String(number)), new Big(String(of))];
  if ([a, b].some(({ c, e }) => c.length + Math.abs(e) > MOST_DIGITS)) {
    throw new Error(`"multipleOf" cannot test a number of more than ${MOST_DIGITS} digits.`);
  }
  return a.mod(b).eq(0);
}

/** Rewrites the schema's nodes. Gives the value to validate, and a way to put the real numbers back in a message. */
export function withStandIns(
  nodes: JsonSchema[],
  value: unknown,
): { value: unknown; restore: (message: string) => string } {
  const given = numbersIn(value);
  const all = [...given, ...nodes.flatMap((node) => numbersIn(COMPARED.map((keyword) => node[keyword])))];
  if (!all.some(isExactNumber)) return { value, restore: (message) => message };

  const standIns = new Map<string, number>();
  let place = FIRST_STAND_IN;
  for (const [index, number] of all.sort(compareNumbers).entries()) {
    if (compareNumbers(all[index - 1] ?? number, number) !== 0) place++;
    standIns.set(String(number), isWhole(number) ? place : place + 0.5);
  }
  const standIn = (number: JsonNumber): number => standIns.get(String(number)) ?? NaN;

  for (const node of nodes) {
    const { multipleOf } = node;
    if (isJsonNumber(multipleOf)) {
      // No stand-in is a multiple of another, so the rule fails for just the numbers that it is put to.
      const failing = given.filter((number) => !isMultiple(number, multipleOf)).map(standIn);
      const rule = { if: { enum: failing }, then: { multipleOf: standIn(multipleOf) } };
      node.allOf = [...[node.allOf ?? []].flat(), rule];
      delete node.multipleOf;
    }
    for (const keyword of COMPARED) if (keyword in node) node[keyword] = mapNumbers(node[keyword], standIn);
  }
  const originals = new Map([...standIns].map(([text, number]) => [String(number), text]));
  return {
    value: mapNumbers(value, standIn),
    restore: (message) => message.replace(STAND_IN, (found) => originals.get(found) ?? found),
  };
}
