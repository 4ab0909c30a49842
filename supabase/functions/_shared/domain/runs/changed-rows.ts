import { z } from "zod";
import { distinctNames } from "../datasets/distinct-names.ts";
import { type ExportedTable, nameColumns } from "./results-table.ts";
import { rowValuesSchema } from "./run-rows.ts";
import { valueOf } from "../prompts/template.ts";

const sideSchema = z.object({
  /** The mean of its repeats. */
  score: z.number(),
  outputs: z.array(z.object({ output: z.string(), score: z.number() })),
});

const changedRowSchema = z.object({
  number: z.number(),
  values: rowValuesSchema,
  before: sideSchema,
  after: sideSchema,
});

export type RowSide = z.infer<typeof sideSchema>;
export type ChangedRow = z.infer<typeof changedRowSchema>;

const PAGE = 100;
const LEADING = ["sample", "repeat"];
const TRAILING = ["baseline_output", "output", "baseline_score", "score", "baseline_mean", "mean", "change"];

/**
 * The rows that changed, with a line for each repeat. `found` is what the `find_changed_rows` database function
 * gave, and `describe` is `describe_changed_rows`.
 */
export function changedRowsTable(
  columns: string[],
  found: unknown,
  describe: (changes: object[]) => Promise<unknown>,
): ExportedTable {
  const changes = z.array(z.looseObject({})).parse(found);

  async function* pages(): ExportedTable["pages"] {
    for (let from = 0; from < changes.length; from += PAGE) {
      const rows = z.array(changedRowSchema).parse(await describe(changes.slice(from, from + PAGE)));
      yield rows.flatMap(({ number, values, before, after }) =>
        Array.from({ length: Math.max(before.outputs.length, after.outputs.length) }, (_, repeat) => {
          const sides = [before.outputs[repeat], after.outputs[repeat]];
          return [
            number,
            repeat + 1,
            ...columns.map((name) => valueOf(values, name) ?? null),
            ...sides.map((side) => side?.output ?? null),
            ...sides.map((side) => side?.score ?? null),
            before.score,
            after.score,
            // Or 0.3 less 0.1 would read 0.19999999999999998.
            Number((after.score - before.score).toFixed(12)),
          ];
        }),
      );
    }
  }
  return { columns: nameColumns(LEADING, columns, TRAILING).map(distinctNames()), pages: pages() };
}
