import { z } from "zod";
import { CHECKS, type CheckType } from "./checks/registry.ts";
import { textIfExact } from "../exact-json.ts";

export const EVALUATOR_TYPES = ["judge", ...(Object.keys(CHECKS) as CheckType[]), "pairwise"] as const;
export type EvaluatorType = (typeof EVALUATOR_TYPES)[number];

/** The database takes any short name as a type, so that a new check needs no migration. */
export function isEvaluatorType(type: string): type is EvaluatorType {
  return EVALUATOR_TYPES.some((known) => known === type);
}

/** A judge or a pairwise judge. Any other evaluator is free. */
export function asksModel(type: string): type is "judge" | "pairwise" {
  return type === "judge" || type === "pairwise";
}

export function isPairwise({ type }: { type: string }): boolean {
  return type === "pairwise";
}

const pairwiseOptionsSchema = z.strictObject({ pairs: z.enum(["baseline", "all"]).optional() });

/** Both orders of each meeting, for one row and repeat. */
export function pairwiseCalls({ options }: Pick<Kpi, "options">, configs: number): number {
  return (configs - 1) * (options.pairs === "all" ? configs : 2);
}

export const evaluatorSchema = z.object({
  name: z.string().trim().min(1).max(200),
  goal: z.string().max(20_000).default(""),
  instructions: z.string().max(20_000).default(""),
  type: z.enum(EVALUATOR_TYPES).default("judge"),
  /** Each check names its own; `evaluatorProblem` says whether they fit. */
  options: z.record(z.string(), z.unknown().transform(textIfExact)).default({}),
  expected_column: z.string().min(1).max(200).nullish(),
  provider: z.string().min(1).max(40).nullish(),
  model: z.string().min(1).max(200).nullish(),
  weight: z.number().min(0.001).max(1000).default(1),
  pass_threshold: z.number().min(0).max(1).default(0.6),
});
export type Kpi = z.infer<typeof evaluatorSchema>;

/** A judge that stands for a row's assertion: it is not asked where its goal is blank, and a fail scores 0. */
export function isAssertion({ options }: Pick<Kpi, "options">): boolean {
  return options.assertion === true;
}

/** Why this evaluator could score no row at all, as a sentence. */
export function evaluatorProblem(kpi: Pick<Kpi, "type" | "options" | "expected_column">): string | undefined {
  if (kpi.type === "judge") return undefined;
  if (kpi.type === "pairwise")
    return pairwiseOptionsSchema.safeParse(kpi.options).success
      ? undefined
      : 'A pairwise judge has one option, "pairs", which is "baseline" or "all".';
  const check = CHECKS[kpi.type].configure(kpi.options);
  if (!check.ok) return check.problem;
  return check.needsExpected && !kpi.expected_column
    ? "Choose the column that holds the expected answer."
    : undefined;
}

/** A live call has no expected answer, no second output, and none of the user's code at hand. */
export function isForLiveCalls({
  type,
  options,
  expected_column,
}: Pick<Kpi, "type" | "options" | "expected_column">): boolean {
  if (expected_column || type === "pairwise" || type === "code") return false;
  const check = type === "judge" ? undefined : CHECKS[type].configure(options);
  return !(check?.ok && check.needsExpected);
}
