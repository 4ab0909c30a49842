import { runCheck } from "@domain/evaluators/checks/run-check.ts";
import { expect, test } from "vitest";
import { hasOutsideData, outsideCsv } from "../../support/outside-data.ts";

test.runIf(hasOutsideData)("exact match finds the GSM8K answers that OpenAI marked correct", () => {
  const rows = outsideCsv("gsm8k-model-scores/final_answers.csv");
  const correct = (model) =>
    rows.filter(
      (row) => runCheck({ type: "exact", options: {} }, { output: row[model], expected: row.gold }).score,
    ).length;
  const models = ["6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification"];
  expect(models.map(correct)).toEqual([286, 515, 458, 742]);
});
