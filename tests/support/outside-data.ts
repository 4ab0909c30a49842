import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";

const folder = process.env.ASSAY_OUTSIDE_DATA;

/** Public data with known answers is not in the repository, so the tests that read it run only where it is. */
export const hasOutsideData = Boolean(folder);

export function outsideCsv(path: string): Array<Record<string, string>> {
  return parse(readFileSync(join(folder, path)), { columns: true });
}
