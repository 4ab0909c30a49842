import { z } from "zod";
import { isExactNumber, tryParseJson } from "../../exact-json.ts";

const figure = z.preprocess((value) => (isExactNumber(value) ? value.toJSON() : value), z.number());

/** One thing that must hold of a row's output. The types and their meanings are promptfoo's. */
export interface Assertion {
  type: string;
  value?: unknown;
  threshold?: number;
  weight?: number;
  /** Names it in the reason. */
  metric?: string;
  /** For code, as `context.config`. */
  config?: unknown;
  /** The members of an `assert-set`. */
  assert?: Assertion[];
}

const assertionSchema: z.ZodType<Assertion> = z.strictObject({
  type: z.string(),
  value: z.unknown().optional(),
  threshold: figure.optional(),
  weight: figure.pipe(z.number().min(0)).optional(),
  metric: z.string().optional(),
  config: z.unknown().optional(),
  get assert() {
    return z.array(assertionSchema).optional();
  },
});

const rowAssertionsSchema = z.strictObject({
  assert: z.array(assertionSchema).max(200),
  /** With one, the weighted mean must reach it. Without, every assertion must hold. */
  threshold: figure.optional(),
  /** For code, as `context.vars`, where those are not just the row's values. */
  vars: z.record(z.string(), z.unknown()).optional(),
});

export type RowAssertions = z.infer<typeof rowAssertionsSchema>;

export interface Verdict {
  pass: boolean;
  score: number;
  reason: string;
}

export const SET = "assert-set";
const CODE_TYPES = ["javascript", "python"];

export function baseType({ type }: Pick<Assertion, "type">): string {
  return type.replace(/^not-/, "");
}

export function isNegated({ type }: Pick<Assertion, "type">): boolean {
  return type.startsWith("not-");
}

export function isCode(assertion: Pick<Assertion, "type">): boolean {
  return CODE_TYPES.includes(baseType(assertion));
}

export function leavesOf(assertions: Assertion[]): Assertion[] {
  return assertions.flatMap((one) => (one.type === SET ? leavesOf(one.assert ?? []) : [one]));
}

/** A cell holds a list of assertions, or `{assert, threshold}`. Throws when it is neither. */
export function readAssertions(cell: string): RowAssertions {
  const value = tryParseJson(cell);
  const { data, error } = rowAssertionsSchema.safeParse(Array.isArray(value) ? { assert: value } : value);
  if (data) return data;
  const [issue] = error.issues;
  const cause =
    value === undefined ? "It is not JSON" : `${issue?.path.join(".") ?? ""} ${issue?.message ?? ""}`;
  throw new Error(
    `The row's assertions must look like [{"type": "contains", "value": "tea"}]. ${cause.trim()}.`,
  );
}
