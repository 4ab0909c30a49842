import { basename, dirname, resolve } from "node:path";
import type { Suite } from "../../supabase/functions/_shared/domain/suites/suite.ts";
import { evaluationFiles, writeNewFiles } from "../file/write.ts";
import { readSuite, toEvaluationFile } from "./suite.ts";

const DATASET = "rows.jsonl";

/** A cell of JSON is written as JSON, and not as a quoted text, so that people can edit it. */
function linesOf({ table: { columns, rows }, jsonColumns }: Suite): string {
  const member = (name: string, cell = ""): string =>
    `${JSON.stringify(name)}: ${jsonColumns.includes(name) ? cell : JSON.stringify(cell)}`;
  return rows
    .map((row) => `{${columns.map((name, index) => member(name, row[index])).join(", ")}}\n`)
    .join("");
}

export async function importFiles(
  file: string,
  flags: { out: string; skipUnsupported?: boolean; force?: boolean },
): Promise<void> {
  const suite = await readSuite(file, { ...flags, name: basename(dirname(resolve(file))) || "Imported" });
  await writeNewFiles(
    flags.out,
    { ...evaluationFiles(toEvaluationFile(suite, DATASET)), [DATASET]: linesOf(suite) },
    flags,
  );
}
