import { API_FILES } from "@domain/files/bounds.ts";
import { readFile } from "@domain/files/read-file.ts";

export function read(content, settings = {}, name = "upload") {
  return readFile(
    { name, bytes: typeof content === "string" ? Buffer.from(content) : content },
    API_FILES,
    settings,
  );
}

/** The header and the rows, or the problem thrown. */
export async function gridOf(content, settings = {}, name?) {
  const { table, problem } = await read(content, settings, name);
  if (problem) throw problem;
  return [table.columns, ...table.rows];
}
