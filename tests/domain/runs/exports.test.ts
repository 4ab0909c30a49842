import { expect, test } from "vitest";
import { changedRowsTable } from "../../../supabase/functions/_shared/domain/runs/changed-rows.ts";
import { resultsTable } from "../../../supabase/functions/_shared/domain/runs/results-table.ts";

const POSITIONS = Array.from({ length: 1050 }, (_, index) => 2100 - 2 * index);

async function recordsOf({ columns, pages }) {
  const lines = [];
  for await (const page of pages) lines.push(...page);
  return lines.map((cells) => Object.fromEntries(columns.map((name, index) => [name, cells[index]])));
}

test("every row that was found is exported once, in order, though pages come short and a sample is gone", async () => {
  const texts = ["id", "run_id", "row_id", "config_id", "comments", "created_at", "updated_at"];
  const results = [{ ...Object.fromEntries(texts.map((name) => [name, ""])), scores: [], imported: false }];
  const table = resultsTable(
    { columns: [], prompts: [], configs: [], evaluators: [] },
    POSITIONS,
    async (positions) =>
      positions
        .slice(0, 77)
        .map((position) =>
          position === 2 ? null : { id: "", position, number: position + 1, variable_values: {}, results },
        ),
  );
  expect((await recordsOf(table)).map(({ sample }) => sample - 1)).toEqual(POSITIONS.slice(0, -1));
});

test("every changed row is exported, with a line for each repeat of either side", async () => {
  const before = { score: 0.1, outputs: [{ output: "old", score: 0.1 }] };
  const after = { score: 0.3, outputs: [0.2, 0.4].map((score) => ({ output: "new", score })) };
  const found = POSITIONS.map((position) => ({ number: position + 1 }));
  const records = await recordsOf(
    changedRowsTable(["output"], found, async (changes) =>
      changes.slice(0, 100).map((change) => ({ ...change, values: { output: "mine" }, before, after })),
    ),
  );
  expect(records.map(({ sample }) => sample - 1)).toEqual(
    POSITIONS.flatMap((position) => [position, position]),
  );
  expect(records.slice(0, 2)).toMatchObject([
    { repeat: 1, "sample.output": "mine", baseline_output: "old", output: "new", score: 0.2, change: 0.2 },
    { repeat: 2, baseline_output: null, baseline_score: null, score: 0.4, baseline_mean: 0.1, mean: 0.3 },
  ]);
});
