import { API_FILES } from "./bounds.ts";
import { readFile } from "./read-file.ts";
import { FileTooLarge, type Upload, type UploadReading } from "./table.ts";

/** Reads a file that was sent to the API. */
export async function readUpload({ file, settings }: Upload): Promise<UploadReading> {
  const { table, problem, warnings } = await readFile(file, API_FILES, settings);
  return problem
    ? { problem: problem.message, isTooLarge: problem instanceof FileTooLarge }
    : { table, warnings };
}
