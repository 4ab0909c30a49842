import type { LIMITS } from "../../../supabase/functions/_shared/domain/limits.ts";
import type { Stack } from "../../support/stack.ts";

const names = "array(select i::text from generate_series(1, n) i)";
const list = `to_jsonb(${names})`;
const text = "repeat('x', n)";
const cell = `jsonb_build_object('a', ${text})`;
const parameters = "jsonb_build_object('maxTokens', n)";
// Six cells, so that none is too large by itself. As JSON, they have 54 bytes around them.
const row = `(select jsonb_object_agg(i, repeat('x', (n - 54 + i) / 6)) from generate_series(0, 5) i)`;

/** A limit, a column that the database holds to it, and SQL for that column's value at the size `n`. */
export const BOUNDS: Array<[keyof typeof LIMITS, string, string]> = [
  ["datasetRows", "datasets.row_count", "n"],
  ["datasetColumns", "datasets.columns", names],
  ["datasetColumns", "runs.columns", names],
  ["columnNameLength", "datasets.columns", `array[${text}]`],
  ["columnNameLength", "dataset_rows.variable_values", `jsonb_build_object(${text}, '')`],
  ["cellBytes", "dataset_rows.variable_values", cell],
  ["rowBytes", "dataset_rows.variable_values", row],
  ["runConfigs", "run_configs.position", "n - 1"],
  ["runConfigs", "runs.baseline_position", "n - 1"],
  ["runEvaluators", "run_evaluators.position", "n - 1"],
  ["runCapDollars", "runs.max_cost", "n"],
  ["runRepeats", "runs.repeats", "n"],
  ["promptMessages", "variants.messages", list],
  ["promptMessages", "run_prompts.messages", list],
  ["promptTools", "variants.tools", list],
  ["promptTools", "run_prompts.tools", list],
  ["schemaCharacters", "tasks.response_schema", text],
  ["schemaCharacters", "variants.response_schema", text],
  ["schemaCharacters", "run_prompts.response_schema", text],
  ["outputTokens", "variants.parameters", parameters],
  ["outputTokens", "run_configs.parameters", parameters],
];

/** What the column's own check constraints say of the value at each size. It writes no row. */
export async function passesChecks(
  stack: Stack,
  place: string,
  value: string,
  sizes: number[],
): Promise<boolean[]> {
  const [table, column] = place.split(".");
  const [{ checks }] = await stack.sql(
    `select coalesce(string_agg(pg_get_expr(conbin, conrelid), ' and '), 'true') as checks
     from pg_constraint join pg_attribute on attrelid = conrelid and conkey = array[attnum]
     where contype = 'c' and conrelid = $1::text::regclass and attname = $2`,
    [`public.${table}`, column],
  );
  const rows = await stack.sql(
    `select ${checks} as passes from (select n, ${value} as "${column}" from unnest(array[${sizes}]) n) sized order by n`,
  );
  return rows.map(({ passes }) => passes);
}
