import { isJsonObject, stringifyJson } from "../exact-json.ts";
import { LIMITS } from "../limits.ts";
import {
  filledSize,
  fillTemplate,
  findVariables,
  missingVariables,
  readValues,
} from "../prompts/template.ts";
import { readList } from "./checks/accepted-answers.ts";
import { asksModel } from "./evaluator.ts";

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
  if (asksModel(type)) return { ...evaluator, goal: change(goal), instructions: change(instructions) };
  const text = textOption(evaluator);
  if (type !== "contains" || text === undefined) return evaluator;
  return { ...evaluator, options: { ...(options as object), text: change(text) } };
}

export function evaluatorTemplates(evaluator: Templated): string[] {
  const { type, goal = "", instructions = "" } = evaluator;
  if (asksModel(type)) return [goal, instructions];
  return type === "contains" ? [textOption(evaluator) ?? ""] : [];
}

export function evaluatorVariables(evaluator: Templated): string[] {
  return findVariables(evaluatorTemplates(evaluator));
}

/** False for a run's evaluator that was stored before evaluators took variables: its braces stay as typed. */
export function isFilledFromRows(
  evaluator: Templated & { variables: string[]; expected_column?: string | null; outdated?: boolean },
): boolean {
  const { variables, expected_column, outdated } = evaluator;
  if (outdated) return false;
  const columns = expected_column ? [...variables, expected_column] : variables;
  return missingVariables(evaluatorVariables(evaluator), columns).length === 0;
}

/** A list is read before its items are filled, so that a quote or a backslash in a value stays text. */
function fillList(template: string, values: Record<string, string>): string {
  // No stored text holds a NUL, so it can mark the variables' places.
  const marks = Object.keys(values).map((name, index): [string, string] => [name, `\\u0000${index}\\u0000`]);
  const list = readList(fillTemplate(template, Object.fromEntries(marks)));
  if (!list) return fillTemplate(template, values);
  const texts = Object.values(values);
  const fill = (item: string): string =>
    item
      .split("\0")
      .map((piece, position) => (position % 2 === 0 ? piece : texts[Number(piece)]))
      .join("");
  return stringifyJson(list.map((item) => (typeof item === "string" ? fill(item) : item)));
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
  const { type, options } = evaluator;
  const fill =
    type === "contains" && isJsonObject(options) && options.any_of === true ? fillList : fillTemplate;
  const filled = mapTemplates(evaluator, (template) => fill(template, values));
  // A blank text would mean "look for the expected answer".
  if (type === "contains" && variables.length > 0 && textOption(filled)?.trim() === "")
    return { ok: false, problem: `This row has no text to look for: {${variables.join("}, {")}} is empty.` };
  return { ok: true, evaluator: filled };
}
