import type { Tables } from "../../domain/database.types.ts";
import {
  EVALUATOR_TYPES,
  evaluatorSchema,
  isEvaluatorType,
  type Kpi,
} from "../../domain/evaluators/evaluator.ts";
import { Refusal } from "../../refusal.ts";

/** Evaluators can be written straight to their table, which takes any short name as a type. */
export function readStoredEvaluator(row: Tables<"evaluators">): Kpi {
  if (isEvaluatorType(row.type)) return evaluatorSchema.parse(row);
  throw new Refusal(
    400,
    `Evaluator "${row.name}": there is no type "${row.type}". Choose one of ${EVALUATOR_TYPES.join(", ")}.`,
  );
}
