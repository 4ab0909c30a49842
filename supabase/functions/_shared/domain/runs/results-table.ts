import { z } from "zod";
import { isConversation, transcriptOf } from "../conversations/steps.ts";
import type { FixedPrompt } from "../prompts/prompt.ts";
import { distinctNames } from "../datasets/distinct-names.ts";
import type { Cell } from "../files/table.ts";
import { isOwnCode } from "./own-code.ts";
import { type RunRow, runRowSchema, type StoredResult } from "./run-rows.ts";
import { valueOf } from "../prompts/template.ts";
import { isPairwise } from "../evaluators/evaluator.ts";

export interface ExportedRun {
  columns: string[];
  configs: Array<{
    id: string;
    label: string;
    provider: string;
    model: string;
    temperature: number | null;
    prompt_id: string;
  }>;
  prompts: Array<Pick<FixedPrompt, "messages" | "tools" | "variable_types"> & { id: string }>;
  evaluators: Array<{ id: string; name: string; type: string }>;
}

export interface ExportedTable {
  columns: string[];
  pages: AsyncIterable<Cell[][]>;
}

type Column = [name: string, cell: (result: StoredResult, row: RunRow) => Cell | undefined];

const PAGE = 250;
const pageSchema = z.array(runRowSchema.nullable()).min(1);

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

function resultColumn(
  field: (typeof OUTCOME_FIELDS | typeof CALL_FIELDS)[number] | "thinking" | "context",
): Column {
  return [field, (result) => result[field]];
}

function importedScores({ imported, scores }: StoredResult): Cell {
  return imported ? JSON.stringify(scores.map(({ name, score, reason }) => ({ name, score, reason }))) : null;
}

/** Those that go before the sample's columns, and those that go after. */
function ownColumns({ configs, evaluators }: ExportedRun): [Column[], Column[]] {
  const configOf = (result: StoredResult): ExportedRun["configs"][number] | undefined =>
    configs.find(({ id }) => id === result.config_id);
  const leading: Column[] = [
    ["sample", (_, row) => row.number],
    ["configuration", (result) => configOf(result)?.label],
    ...CONFIG_FIELDS.map((field): Column => [field, (result) => configOf(result)?.[field]]),
    ["repeat", ({ repeat }) => (repeat === null ? null : repeat + 1)],
  ];
  const trailing: Column[] = [
    ...OUTCOME_FIELDS.map(resultColumn),
    ...evaluators
      .filter((evaluator) => !isPairwise(evaluator))
      .flatMap(({ id, name }) =>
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
  return [leading, trailing];
}

/** These are last, and give way to a sample's column, so that no other column moves or is renamed. */
function lastColumns({ configs, prompts, evaluators }: ExportedRun): Column[] {
  const transcript: Column[1] = ({ config_id, steps }, row) => {
    const config = configs.find(({ id }) => id === config_id);
    const prompt = prompts.find(({ id }) => id === config?.prompt_id);
    return prompt && steps && JSON.stringify(transcriptOf(prompt, row.variable_values, steps));
  };
  return [
    resultColumn("thinking"),
    ...(configs.some(isOwnCode) ? [resultColumn("context")] : []),
    ...(prompts.some(isConversation) ? [["transcript", transcript] satisfies Column] : []),
    ...(evaluators.some(isPairwise)
      ? [["shown_first", ({ shown_first }) => JSON.stringify(shown_first)] satisfies Column]
      : []),
  ];
}

/** Scripts count on our names, so a sample's column is the one that gives way. */
export function nameColumns(leading: string[], sample: string[], trailing: string[]): string[] {
  const ours = new Set([...leading, ...trailing]);
  const values = sample.map((name) => (ours.has(name) ? `sample.${name}` : name));
  return [...leading, ...values, ...trailing];
}

/**
 * A table with one row for each result. `found` is what the `find_run_rows` database function gave, and `readRows`
 * is `export_run_rows`, which may answer with fewer rows than were asked for.
 */
export function resultsTable(
  run: ExportedRun,
  found: unknown,
  readRows: (positions: number[]) => Promise<unknown>,
): ExportedTable {
  const positions = z.array(z.number()).parse(found);
  const [leading, trailing] = ownColumns(run);
  const last = lastColumns(run);

  function lines(row: RunRow): Cell[][] {
    const values = run.columns.map((name) => valueOf(row.variable_values, name) ?? null);
    return row.results.map((result) => {
      const cells = (columns: Column[]): Cell[] => columns.map(([, cell]) => cell(result, row) ?? null);
      return [...cells(leading), ...values, ...cells(trailing), ...cells(last)];
    });
  }

  async function* pages(): ExportedTable["pages"] {
    for (let from = 0; from < positions.length;) {
      const rows = pageSchema.parse(await readRows(positions.slice(from, from + PAGE)));
      from += rows.length;
      yield rows.flatMap((row) => (row ? lines(row) : []));
    }
  }
  const names = (columns: Column[]): string[] => columns.map(([name]) => name);
  const columns = [...nameColumns(names(leading), run.columns, names(trailing)), ...names(last)];
  return { columns: columns.map(distinctNames()), pages: pages() };
}
