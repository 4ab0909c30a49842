import { CHECKS } from "@domain/evaluators/checks/registry.ts";
import { asksModel, type EvaluatorType, type Kpi } from "@domain/evaluators/evaluator.ts";
import { isJsonObject } from "@domain/exact-json.ts";
import type { EvaluatorInput } from "@/data/evaluators/mutations.ts";
import type { ModelChoice } from "@/ui/prompts/model-picker.tsx";
import { checkOf, kindOf, optionText } from "./evaluator-kinds.ts";

/** The optional ones are on the form for some types only. */
export interface Fields {
  type: EvaluatorType;
  name: string;
  goal: string;
  instructions?: string;
  options?: Partial<Record<EvaluatorType, Record<string, unknown>>>;
  expected_column?: string | null;
  judge?: ModelChoice | null;
  weight?: number;
  pass_threshold?: number;
}

export function toFields(evaluator: EvaluatorInput): Fields {
  const { provider, model } = evaluator;
  const { type, options } = checkOf(evaluator);
  const defaults = Object.fromEntries(Object.entries(CHECKS).map(([name, check]) => [name, check.defaults]));
  const saved = Object.entries(options).map(([name, value]): [string, unknown] => [
    name,
    isJsonObject(value) ? optionText(value) : value,
  ]);
  return {
    ...evaluator,
    type,
    options: {
      ...defaults,
      pairwise: { pairs: "baseline" },
      [type]: { ...defaults[type], ...Object.fromEntries(saved) },
    },
    judge: provider && model ? { provider, model } : null,
  };
}

/** An emptied field falls back to the check's default. */
export function chosenCheck({ type, options }: Fields): Pick<Kpi, "type" | "options"> {
  const chosen = Object.keys(kindOf(type).fields).map((name): [string, unknown] => [
    name,
    options?.[type]?.[name] ?? null,
  ]);
  return { type, options: Object.fromEntries(chosen.filter(([, value]) => value !== null)) };
}

/** The judge may be given an expected answer. A check needs one or has no use for it. */
export function expectedUse({
  type,
  options,
}: Pick<Kpi, "type" | "options">): "optional" | "needed" | "unused" {
  if (asksModel(type)) return "optional";
  const check = CHECKS[type].configure(options);
  return check.ok && check.needsExpected ? "needed" : "unused";
}

/** What follows from a change of type. Whatever the user has set in this form stays. */
export function defaultsFor(fields: Fields, initial: Fields, spareColumns: string[]): Partial<Fields> {
  const isSameKind = asksModel(fields.type) === asksModel(initial.type);
  const isUntouched = <Name extends keyof Fields>(name: Name, ...automatic: Array<Fields[Name]>): boolean =>
    [initial[name], ...automatic].includes(fields[name]);
  const suggestedThresholds = Object.values(CHECKS).flatMap((check) => check.passThreshold ?? []);
  const needsColumn = !fields.expected_column && expectedUse(chosenCheck(fields)) === "needed";
  return {
    // A judge's rubric does not describe a check.
    ...(isUntouched("goal", "") && { goal: isSameKind ? initial.goal : "" }),
    ...(isUntouched("pass_threshold", ...suggestedThresholds) && {
      pass_threshold: kindOf(fields.type).passThreshold ?? initial.pass_threshold,
    }),
    ...(needsColumn && spareColumns.length === 1 && { expected_column: spareColumns[0] }),
  };
}

export function toEvaluator(fields: Fields, stored: EvaluatorInput): EvaluatorInput {
  const { id, position } = stored;
  const { type, options } = chosenCheck(fields);
  return {
    id,
    position,
    type,
    // A judge's come from an import, and are not on the form.
    options:
      type === "judge" && stored.type === "judge" ? stored.options : (options as EvaluatorInput["options"]),
    name: fields.name.trim(),
    goal: fields.goal,
    instructions: fields.instructions ?? "",
    expected_column: fields.expected_column ?? null,
    provider: fields.judge?.provider ?? null,
    model: fields.judge?.model ?? null,
    weight: fields.weight ?? stored.weight,
    pass_threshold: fields.pass_threshold ?? stored.pass_threshold,
  };
}
