import { z } from "zod";
import { distinctNames } from "./distinct-names.ts";
import type { Cell } from "./files/table.ts";
import { type RunRow, runRowSchema, type StoredResult } from "./run-rows.ts";
import { valueOf } from "./template.ts";

interface ExportedRun {
  columns: string[];
  configs: Array<{ id: string; label: string; provider: string; model: string; temperature: number | null }>;
  evaluators: Array<{ id: string; name: string }>;
}

type Column = [name: string, cell: (result: StoredResult, row: RunRow) => Cell | undefined];

const CONFIG_FIELDS = ["provider", "model", "temperature"] as const;
const OUTCOME_FIELDS = ["output", "error", "score"] as const;
const SCORE_FIELDS = ["score", "passed", "reason", "error", "cost"] as const;
const CALL_FIELDS = [
  "cost",
  "latency_ms",
  "input_tokens",
  "output_tokens",
  "reasoning_tokens",
  "stop_reason",
  "reused",
  "simulated",
  "imported",
  "comments",
] as const;

function resultColumn(field: (typeof OUTCOME_FIELDS | typeof CALL_FIELDS)[number]): Column {
  return [field, (result) => result[field]];
}

function importedScores({ imported, scores }: StoredResult): Cell {
  return imported ? JSON.stringify(scores.map(({ name, score, reason }) => ({ name, score, reason }))) : null;
}

function listColumns({ columns, configs, evaluators }: ExportedRun): Column[] {
  const configOf = (result: StoredResult): ExportedRun["configs"][number] | undefined =>
    configs.find(({ id }) => id === result.config_id);
  const leading: Column[] = [
    ["sample", (_, row) => row.position + 1],
    ["configuration", (result) => configOf(result)?.label],
    ...CONFIG_FIELDS.map((field): Column => [field, (result) => configOf(result)?.[field]]),
    ["repeat", ({ repeat }) => (repeat === null ? null : repeat + 1)],
  ];
  const trailing: Column[] = [
    ...OUTCOME_FIELDS.map(resultColumn),
    ...evaluators.flatMap(({ id, name }) =>
      SCORE_FIELDS.map((field): Column => [
        `${name} ${field}`,
        ({ scores }) => scores.find(({ evaluator_id }) => evaluator_id === id)?.[field],
      ]),
    ),
    ...CALL_FIELDS.map(resultColumn),
    ["imported_scores", importedScores],
    ["sent", ({ sent }) => sent && JSON.stringify(sent)],
    ["result_id", ({ id }) => id],
    ["sample_id", ({ row_id }) => row_id],
    ["config_id", ({ config_id }) => config_id],
  ];
  // Scripts count on our names, so a sample's column is the one that gives way.
  const ours = new Set([...leading, ...trailing].map(([name]) => name));
  const values = columns.map((name): Column => [
    ours.has(name) ? `sample.${name}` : name,
    (_, row) => valueOf(row.variable_values, name),
  ]);
  // Last, and giving way to a sample's column, so that no other column moves or is renamed.
  return [...leading, ...values, ...trailing, ["thinking", ({ thinking }) => thinking]];
}

/** A run as a table with one row for each result. `readRows` is the `export_run_rows` database function. */
export function resultsTable(
  run: ExportedRun,
  readRows: (fromPosition: number) => Promise<unknown>,
): { columns: string[]; pages: AsyncIterable<Cell[][]> } {
  const columns = listColumns(run);

  async function* pages(): AsyncGenerator<Cell[][], void> {
    for (let from = 0; ;) {
      const rows = z.array(runRowSchema).parse(await readRows(from));
      if (rows.length === 0) return;
      from += rows.length;
      yield rows.flatMap((row) =>
        row.results.map((result) => columns.map(([, cell]) => cell(result, row) ?? null)),
      );
    }
  }
  return { columns: columns.map(([name]) => name).map(distinctNames()), pages: pages() };
}
