import { distance } from "fastest-levenshtein";
import { isExactNumber, isJsonNumber, isJsonObject, stringifyJson, tryParseJson } from "../../exact-json.ts";
import { quote } from "../checks/check.ts";
import { sameJson } from "../checks/same-json.ts";
import { compileSchema, faultIn } from "../checks/schema-validator.ts";
import { findEmbeddedJson, JsonMembers } from "../embedded-json.ts";
import type { CallFacts } from "../scored-output.ts";
import type { Assertion } from "./assertion.ts";
import { compileJsPattern } from "./js-pattern.ts";

export interface Rule {
  /** Completes "The output must". */
  wish: string;
  /** Throws when it cannot tell. */
  holds: (output: string, call: Partial<CallFacts>) => boolean;
}

/** Throws when the assertion could hold of no output, or of all. */
type RuleMaker = (assertion: Assertion) => Rule;

const DEFAULT_EDITS = 5;
// The distance takes quadratic time, on a worker that all users share.
const LONGEST_EDITED = 20_000;

const asTyped = (text: string): string => text;
const lowerCase = (text: string): string => text.toLowerCase();

function scalarText(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "boolean" || isJsonNumber(value)
    ? String(value)
    : undefined;
}

function textOf({ value }: Assertion): string {
  const text = scalarText(value);
  if (!text) throw new Error("Its value must be a text that is not empty.");
  return text;
}

function listOf({ value }: Assertion): string[] {
  const items = Array.isArray(value) ? value.map(scalarText) : [];
  if (items.length === 0 || items.includes(undefined)) throw new Error("Its value must be a list of texts.");
  return items as string[];
}

function containing(
  parts: (assertion: Assertion) => string[],
  how: "some" | "every",
  fold = asTyped,
): RuleMaker {
  return (assertion) => {
    const wanted = parts(assertion);
    const listed = wanted.map(quote).join(how === "some" ? " or " : " and ");
    return {
      wish: `contain ${listed}${fold === asTyped ? "" : ", in any case"}`,
      holds(output) {
        const folded = fold(output);
        return wanted[how]((part) => folded.includes(fold(part)));
      },
    };
  };
}

function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (!(value instanceof JsonMembers)) return value;
  return Object.fromEntries(value.entries.map(([key, item]) => [key, plain(item)]));
}

function objectsIn(output: string): unknown[] {
  const { objects, rest } = findEmbeddedJson(output);
  return [...objects.map(plain), ...(/\{\s*\}/.test(rest) ? [{}] : [])];
}

function withJson(verb: string, find: (output: string) => unknown[]): RuleMaker {
  return ({ value }) => {
    const schema = value ? stringifyJson(value) : undefined;
    if (schema) compileSchema(schema);
    return {
      wish: `${verb} JSON${schema ? " that fits the schema" : ""}`,
      holds: (output) => find(output).some((json) => !schema || !faultIn(json, compileSchema(schema))),
    };
  };
}

function atMost(fact: "cost" | "latency_ms", wish: (limit: number) => string): RuleMaker {
  return ({ threshold }) => {
    if (threshold === undefined) throw new Error("It needs a threshold.");
    return {
      wish: wish(threshold),
      holds(_, call) {
        const measured = call[fact];
        if (typeof measured !== "number")
          throw new Error(`The call's ${fact.replace("_ms", "")} is not known.`);
        return measured <= threshold;
      },
    };
  };
}

const equals: RuleMaker = ({ value }) => {
  if (value === undefined) throw new Error("It needs a value.");
  if (typeof value === "object" && !isExactNumber(value))
    return {
      wish: `equal ${quote(stringifyJson(value))} as JSON`,
      holds: (output) => sameJson(value, tryParseJson(output)),
    };
  return { wish: `equal ${quote(scalarText(value) ?? "")}`, holds: (output) => output === scalarText(value) };
};

const levenshtein: RuleMaker = ({ value, threshold = DEFAULT_EDITS }) => {
  if (typeof value !== "string" || value.length > LONGEST_EDITED)
    throw new Error(`Its value must be a text of up to ${LONGEST_EDITED} characters.`);
  return {
    wish: `be within ${threshold} edits of ${quote(value)}`,
    holds: (output) =>
      Math.max(output.length, value.length) <= threshold ||
      (Math.abs(output.length - value.length) <= threshold && distance(output, value) <= threshold),
  };
};

const wordCount: RuleMaker = ({ value }) => {
  const { min, max } = isJsonObject(value) ? value : { min: value, max: value };
  const [least, most] = [Number(min ?? 0), Number(max ?? Infinity)];
  if ((min ?? max ?? "") === "" || !(least <= most))
    throw new Error("Its value must be a number, or {min, max}.");
  const range = most === Infinity ? `at least ${least}` : least === most ? `${most}` : `${least} to ${most}`;
  return {
    wish: `have ${range} words`,
    holds(output) {
      const words = output.match(/\S+/g)?.length ?? 0;
      return words >= least && words <= most;
    },
  };
};

const one = (assertion: Assertion): string[] => [textOf(assertion)];

export const RULES = new Map<string, RuleMaker>(
  Object.entries({
    equals,
    contains: containing(one, "every"),
    icontains: containing(one, "every", lowerCase),
    "contains-any": containing(listOf, "some"),
    "icontains-any": containing(listOf, "some", lowerCase),
    "contains-all": containing(listOf, "every"),
    "icontains-all": containing(listOf, "every", lowerCase),
    "starts-with": (assertion) => {
      const start = textOf(assertion);
      return { wish: `start with ${quote(start)}`, holds: (output) => output.startsWith(start) };
    },
    regex: (assertion) => ({
      wish: `match ${quote(textOf(assertion))}`,
      holds: compileJsPattern(textOf(assertion)),
    }),
    "is-json": withJson("be", (output) => [tryParseJson(output)].filter((json) => json !== undefined)),
    "contains-json": withJson("contain", objectsIn),
    levenshtein,
    "word-count": wordCount,
    cost: atMost("cost", (dollars) => `cost at most $${dollars}`),
    latency: atMost("latency_ms", (milliseconds) => `take at most ${milliseconds} ms`),
    "finish-reason": (assertion) => {
      const reason = textOf(assertion).toLowerCase();
      return { wish: `end with the reason "${reason}"`, holds: (_, call) => call.stop_reason === reason };
    },
  } satisfies Record<string, RuleMaker>),
);
