import { LIMITS } from "../limits.ts";
import {
  filledSize,
  fillTemplate,
  findVariables,
  missingVariables,
  readValues,
} from "../prompts/template.ts";

interface Templated {
  type: string;
  goal?: string;
  instructions?: string;
  options?: unknown;
}

function textOption({ options }: Templated): string | undefined {
  const text = typeof options === "object" && options !== null && "text" in options && options.text;
  return typeof text === "string" ? text : undefined;
}

/** A judge's rubric and the text of a `contains` check take variables. A check's goal is only a note. */
export function mapTemplates<Evaluator extends Templated>(
  evaluator: Evaluator,
  change: (template: string) => string,
): Evaluator {
  const { type, goal = "", instructions = "", options } = evaluator;
  if (type === "judge") return { ...evaluator, goal: change(goal), instructions: change(instructions) };
  const text = textOption(evaluator);
  if (type !== "contains" || text === undefined) return evaluator;
  return { ...evaluator, options: { ...(options as object), text: change(text) } };
}

export function evaluatorTemplates(evaluator: Templated): string[] {
  const { type, goal = "", instructions = "" } = evaluator;
  if (type === "judge") return [goal, instructions];
  return type === "contains" ? [textOption(evaluator) ?? ""] : [];
}

export function evaluatorVariables(evaluator: Templated): string[] {
  return findVariables(evaluatorTemplates(evaluator));
}

/** False for a run's evaluator that was stored before evaluators took variables: its braces stay as typed. */
export function isFilledFromRows(
  evaluator: Templated & { variables: string[]; expected_column?: string | null },
): boolean {
  const { variables, expected_column } = evaluator;
  const columns = expected_column ? [...variables, expected_column] : variables;
  return missingVariables(evaluatorVariables(evaluator), columns).length === 0;
}

/** The evaluator as it scores this row, or why it cannot. */
export function fillEvaluator<Evaluator extends Templated>(
  evaluator: Evaluator,
  row: Record<string, string>,
): { ok: true; evaluator: Evaluator } | { ok: false; problem: string } {
  const variables = evaluatorVariables(evaluator);
  const { values, problem } = readValues(variables, row);
  if (problem) return { ok: false, problem };
  if (filledSize(evaluatorTemplates(evaluator), values) > LIMITS.filledPromptCharacters) {
    const limit = LIMITS.filledPromptCharacters / 1e6;
    return { ok: false, problem: `The filled evaluator is over the limit of ${limit} million characters.` };
  }
  const filled = mapTemplates(evaluator, (template) => fillTemplate(template, values));
  // A blank text would mean "look for the expected answer".
  if (evaluator.type === "contains" && variables.length > 0 && textOption(filled)?.trim() === "")
    return { ok: false, problem: `This row has no text to look for: {${variables.join("}, {")}} is empty.` };
  return { ok: true, evaluator: filled };
}
