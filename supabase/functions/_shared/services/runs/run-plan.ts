import type { Tables } from "../../domain/database.types.ts";
import type { GridConfig } from "../../domain/runs/grid.ts";
import type { PlannedBaseline } from "./plan-baseline.ts";
import type { PlannedEvaluator } from "./plan-evaluators.ts";
import type { PlannedPrompt } from "./plan-prompt.ts";
import type { Survey } from "./survey-rows.ts";

export interface RunPlan extends PlannedBaseline {
  task: Tables<"tasks">;
  dataset: Tables<"datasets">;
  prompts: Array<PlannedPrompt & { variables: string[] }>;
  configs: GridConfig[];
  evaluators: PlannedEvaluator[];
  warnings: string[];
  /** One for each prompt. */
  surveys: Survey[];
}
