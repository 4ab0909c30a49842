import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, relative, resolve } from "node:path";
import { storedFileSchema } from "../../supabase/functions/_shared/contract/datasets/stored-file.ts";
import { sizeProblem } from "../../supabase/functions/_shared/domain/attachments/file-facts.ts";
import {
  FILE_ENDING,
  isSource,
  referenceTo,
} from "../../supabase/functions/_shared/domain/attachments/source.ts";
import { readList } from "../../supabase/functions/_shared/domain/evaluators/checks/accepted-answers.ts";
import type { Table } from "../../supabase/functions/_shared/domain/files/table.ts";
import type { RowValues } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { columnFor } from "../../supabase/functions/_shared/domain/prompts/template.ts";
import { type FileTypes, fileTypesOf } from "../../supabase/functions/_shared/domain/prompts/variable.ts";
import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";
import { type Client, refusedWith } from "../eval/client.ts";
import { say } from "../eval/terminal.ts";
import { readUserFile } from "../eval/user-files.ts";
import type { Evaluation } from "./evaluation.ts";
import { mistake } from "./mistakes.ts";

export interface LocalFile {
  path: string;
  hash: string;
  /** Known once the server has seen it. */
  type?: string;
}

/** By their references. */
export type LocalFiles = Map<string, LocalFile>;

export function fileTypesIn({ written: { variables = [] } }: Evaluation): FileTypes | undefined {
  const listed = Array.isArray(variables)
    ? variables
    : Object.entries(variables).map(([name, type]) => ({ name, type }));
  return fileTypesOf(listed.map(({ name, type }) => ({ name: name.normalize(), type })));
}

async function referenceOf(written: string, folder: string, files: LocalFiles): Promise<string> {
  if (isSource(written)) return written;
  // A sheet that was made on Windows has its backslashes.
  const path = resolve(folder, written.trim().replaceAll("\\", "/"));
  const size = (await stat(path).catch(() => undefined))?.size;
  const problem = size !== undefined && sizeProblem(written, size);
  if (problem) throw new Error(problem);
  const hash = createHash("sha256")
    .update(await readUserFile(path, relative(".", path)))
    .digest("hex");
  const reference = referenceTo(hash, path);
  files.set(reference, { path, hash });
  return reference;
}

/** A path that is sent as text is seldom what was meant. */
function noteUndeclared({ columns, rows: [first = []] }: Table, folder: string, sent: string[]): void {
  for (const [place, column] of columns.entries()) {
    const cell = first[place] ?? "";
    if (
      columnFor(column, sent) &&
      cell.length < 1000 &&
      FILE_ENDING.test(cell) &&
      existsSync(resolve(folder, cell))
    )
      say(
        `Note: {${column}} is sent as text. To send the files that it names, add variables: { ${column}: file }.`,
      );
  }
}

/** Puts a reference in each path's place. It holds the file's hash, so a changed picture is a changed row. */
export async function withFiles(
  evaluation: Evaluation,
  table: Table,
  sent: string[],
): Promise<[Table, LocalFiles]> {
  const { folder, entry } = evaluation;
  const declared = Object.keys(fileTypesIn(evaluation) ?? {});
  const files: LocalFiles = new Map();
  noteUndeclared(
    table,
    folder,
    sent.filter((name) => !declared.includes(name)),
  );
  const rows = declared.length > 0 ? table.rows.map((row) => [...row]) : table.rows;
  for (const name of declared) {
    const place = table.columns.indexOf(columnFor(name, table.columns) ?? "");
    if (place === -1) throw mistake(entry.at("variables"), `The dataset has no column "${name}".`);
    const known = new Map<string, string>();
    for (const [index, row] of rows.entries()) {
      const cell = row[place] ?? "";
      if (cell.trim() === "") continue;
      const list = readList(cell)?.map(String);
      const references: string[] = [];
      for (const path of list ?? [cell]) {
        const reference =
          known.get(path) ??
          (await referenceOf(path, folder, files).catch((error: unknown) => {
            throw mistake(entry.at("variables"), `Sample ${index + 1}, ${name}: ${messageOf(error)}`);
          }));
        known.set(path, reference);
        references.push(reference);
      }
      row[place] = list ? JSON.stringify(references) : references.join("");
    }
  }
  return [{ columns: table.columns, rows }, files];
}

/** Sends those that the workspace lacks. The server says what each one is, or why no model takes it. */
export async function uploadFiles(api: Client, files: LocalFiles): Promise<void> {
  for (const file of files.values()) {
    const stored =
      (await api("GET", `/files/${file.hash}`).catch(refusedWith(404))) ??
      (await api(
        "POST",
        `/files?filename=${encodeURIComponent(basename(file.path))}`,
        await readUserFile(file.path),
        { mayRepeat: true },
      ));
    file.type = storedFileSchema.parse(stored).type;
  }
}

async function localCell(cell: string, files: LocalFiles, asData: boolean): Promise<string> {
  const list = cell.startsWith('["assay-file:') ? readList(cell)?.map(String) : undefined;
  if (list) return JSON.stringify(await Promise.all(list.map((item) => localCell(item, files, asData))));
  const file = files.get(cell);
  if (!file) return cell;
  return asData
    ? `data:${file.type ?? ""};base64,${(await readUserFile(file.path)).toString("base64")}`
    : file.path;
}

/** What own code is given: a function gets each file's path, and a URL gets its data. */
export async function localRow(row: RowValues, files: LocalFiles, asData: boolean): Promise<RowValues> {
  if (files.size === 0) return row;
  const cells = Object.entries(row).map(
    async ([name, cell]) => [name, await localCell(cell, files, asData)] as const,
  );
  return Object.fromEntries(await Promise.all(cells));
}
