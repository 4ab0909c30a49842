import type { RowValues } from "@domain/prompts/prompt.ts";
import { fillTemplate, findVariables, missingVariables } from "@domain/prompts/template.ts";

/** As the judge read it for this row. Without a row that fills it, as it was written. */
export function rubricFor(
  { goal, instructions }: { goal: string; instructions: string },
  values: RowValues = {},
): string {
  const rubric = [goal, instructions].filter(Boolean).join("\n");
  const lacking = missingVariables(findVariables([rubric]), Object.keys(values));
  return lacking.length > 0 ? rubric : fillTemplate(rubric, values);
}
