import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { readText } from "../../supabase/functions/_shared/domain/files/decode.ts";
import { say } from "./terminal.ts";

export async function readUserFile(file: string, shownAs = relative(".", file)): Promise<Buffer> {
  return readFile(file).catch((cause: unknown) => {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new Error(`Cannot read ${shownAs}: ${code === "ENOENT" ? "there is no such file." : message}`, {
      cause,
    });
  });
}

export async function decodeUserText(shownAs: string, bytes: Uint8Array): Promise<string> {
  const { text, note } = await readText(bytes);
  if (note) say(`Note: ${shownAs} ${note}`);
  return text;
}

export async function readUserText(file: string, shownAs: string): Promise<string> {
  const bytes = await readUserFile(file, shownAs);
  return decodeUserText(shownAs, bytes).catch((cause: unknown) => {
    throw new Error(`Cannot read ${shownAs}: ${(cause as Error).message}`, { cause });
  });
}
