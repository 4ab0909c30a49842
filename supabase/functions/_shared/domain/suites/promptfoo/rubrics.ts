import { type Assertion, baseType, isNegated } from "../../evaluators/assertions/assertion.ts";
import { asText } from "../../datasets/sample-value.ts";
import { LIMITS } from "../../limits.ts";
import type { RowBuilder } from "../row-builder.ts";
import type { SuiteEvaluator, SuiteModel } from "../suite.ts";

/** One row's assertion that takes a model. */
export interface Rubric {
  goal: string;
  /** With none, the judge only passes or fails. */
  threshold: number | undefined;
  grader: Partial<Pick<SuiteModel, "provider" | "model">>;
}

const agrees = (reference: string): string =>
  `The output's facts do not contradict this reference. It may say less, or more.\n\n${reference}`;

const GOALS = new Map<string, (value: string) => string>([
  ["llm-rubric", (rubric) => rubric],
  ["model-graded-closedqa", (criterion) => criterion],
  ["factuality", agrees],
  ["model-graded-factuality", agrees],
]);

const PASS_OR_FAIL = "Score 1 if the output meets the goal, and 0 if it does not.";

export function isRubric(assertion: Pick<Assertion, "type">): boolean {
  return GOALS.has(baseType(assertion));
}

export function toRubric(assertion: Assertion, grader: Rubric["grader"]): Rubric {
  const { value, threshold, weight } = assertion;
  const goal = GOALS.get(baseType(assertion))?.(asText(value)) ?? "";
  if (asText(value).trim() === "") throw new Error("It needs a value.");
  if (weight === 0) throw new Error("A rubric with no weight would be paid for, and decide nothing.");
  if (threshold !== undefined && (isNegated(assertion) || threshold < 0 || threshold > 1))
    throw new Error("A rubric's threshold must be from 0 to 1, and cannot go with not-.");
  return {
    goal: isNegated(assertion) ? `The following must NOT be true of the output.\n\n${goal}` : goal,
    threshold,
    grader,
  };
}

/** Rubrics with the same judge and threshold share an evaluator, and a column that it takes its goal from. */
export function rubricEvaluators(byRow: Rubric[][], rows: RowBuilder): SuiteEvaluator[] {
  const slots = new Map<string, Rubric & { cells: string[] }>();
  for (const [index, rubrics] of byRow.entries()) {
    const kinds = rubrics.map(({ threshold, grader }) => JSON.stringify([threshold, grader]));
    for (const [place, rubric] of rubrics.entries()) {
      const key = `${String(kinds[place])} ${kinds.slice(0, place).filter((kind) => kind === kinds[place]).length}`;
      const slot = slots.get(key) ?? { ...rubric, cells: [] };
      slot.cells[index] = rubric.goal;
      slots.set(key, slot);
    }
  }
  if (slots.size >= LIMITS.runEvaluators)
    throw new Error(
      `The rubrics need ${slots.size} judges, and a run takes ${LIMITS.runEvaluators - 1}. Use fewer in one test, or fewer different thresholds.`,
    );
  return [...slots.values()].map(({ threshold, grader, cells }, index) => ({
    name: slots.size > 1 ? `Rubric ${index + 1}` : "Rubric",
    goal: `{${rows.add(slots.size > 1 ? `rubric_${index + 1}` : "rubric", cells)}}`,
    ...(threshold === undefined && { instructions: PASS_OR_FAIL }),
    ...grader,
    pass_threshold: threshold ?? 0.5,
    options: { assertion: true },
  }));
}
