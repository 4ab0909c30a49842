import { Buffer } from "node:buffer";
import type { Db } from "../../db/client.ts";
import { type FileFacts, filesProblem, type UsedFile } from "../../domain/attachments/file-facts.ts";
import { nameOf, readDataUrl, readReference } from "../../domain/attachments/source.ts";
import type { FilePart } from "../../domain/conversations/sent-message.ts";
import { Refusal } from "../../refusal.ts";
import { inspectFile } from "./inspect.ts";
import { describeFiles } from "./store.ts";

/** For each source, its facts or why it has none. */
export type FoundFiles = Map<string, FileFacts | Refusal>;

export function inlineBytes(source: string): Buffer {
  return Buffer.from(readDataUrl(source)?.base64 ?? "", "base64");
}

async function factsOf(source: string, stored: Map<string, FileFacts>): Promise<FileFacts | Refusal> {
  const reference = readReference(source);
  if (reference) {
    const missing = `The file ${reference.name} is not in this workspace. Attach it again.`;
    return stored.get(reference.hash) ?? new Refusal(400, missing);
  }
  return inspectFile("A data URL", inlineBytes(source)).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
}

/** Reads no stored file's bytes, and asks the database nothing when there is no reference. */
export async function findFiles(db: Db, workspaceId: string, parts: FilePart[]): Promise<FoundFiles> {
  const sources = [...new Set(parts.map(({ source }) => source))];
  const hashes = sources.flatMap((source) => readReference(source)?.hash ?? []);
  const stored = await describeFiles(db, workspaceId, hashes);
  const files: FoundFiles = new Map();
  for (const source of sources) files.set(source, await factsOf(source, stored));
  return files;
}

/** The files of one call. It throws when they cannot be sent. */
export function usedFiles(parts: FilePart[], files: FoundFiles): UsedFile[] {
  const used = parts.map(({ source, type }) => {
    const facts = files.get(source) ?? new Refusal(404, "File not found");
    if (facts instanceof Refusal) throw facts;
    return { name: readReference(source) ? nameOf(source) : "A data URL", as: type, facts };
  });
  const problem = filesProblem(used);
  if (problem) throw new Refusal(400, problem);
  return used;
}
