import { type Description, flag } from "@domain/evaluators/checks/check.ts";
import { findCheck } from "@domain/evaluators/checks/registry.ts";
import { isEvaluatorType, type EvaluatorType } from "@domain/evaluators/evaluator.ts";
import { isJsonObject, stringifyJson } from "@domain/exact-json.ts";
import type { EvaluatorInput } from "@/data/evaluators/mutations.ts";

const JUDGE: Description = {
  label: "Model judge",
  hint: "A model scores the output against your goal, and gives its reason.",
  fields: { assertion: flag("A fail makes the whole score 0") },
};

const PAIRWISE: Description = {
  label: "Head to head",
  hint: "A model sees two outputs, in both orders, and says which meets your goal better.",
  fields: {
    pairs: {
      label: "Who meets whom",
      input: "choice",
      choices: { baseline: "Each against the baseline", all: "All pairs, with a ranking" },
    },
  },
};

export function kindOf(type: EvaluatorType): Description {
  return findCheck(type) ?? (type === "pairwise" ? PAIRWISE : JUDGE);
}

/** A type that this version lacks opens as a new evaluator does, so that another can be chosen. */
export function checkOf({ type, options }: EvaluatorInput): {
  type: EvaluatorType;
  options: Record<string, unknown>;
} {
  return { type: isEvaluatorType(type) ? type : "judge", options: isJsonObject(options) ? options : {} };
}

/** An option as a form shows it: the API also takes a schema as an object. */
export function optionText(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value, 2);
}
