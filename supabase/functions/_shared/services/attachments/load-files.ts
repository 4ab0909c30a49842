import { Buffer } from "node:buffer";
import { LRUCache } from "lru-cache";
import { sha256 } from "../../crypto.ts";
import { type FileFacts, PDF, type UsedFile } from "../../domain/attachments/file-facts.ts";
import { readReference } from "../../domain/attachments/source.ts";
import { isFilePart } from "../../domain/conversations/sent-message.ts";
import type { ModelRules } from "../../domain/models/model.ts";
import type { AskedMessage, LoadedFile, Question } from "../../llm/request.ts";
import type { Runtime } from "../../runtime.ts";
import { inlineBytes } from "./find-files.ts";
import { drawPages } from "./pdf.ts";
import { readForCall } from "./store.ts";
import { FileData } from "../../llm/request-body.ts";

/** About what a page takes as a picture. `private.row_load` has the same figure. */
const PAGE_BYTES = 300_000;

/** A row's calls come one after another, so a small store spares most of the reading and drawing. */
const recent = new LRUCache<string, Promise<FileData[]>>({
  maxSize: 10 * 2 ** 20,
  ttl: 30_000,
  ttlAutopurge: true,
});

async function dataUrls(
  read: () => Promise<string>,
  { type, pages }: FileFacts,
  asPages: boolean,
): Promise<FileData[]> {
  const base64 = await read();
  if (!asPages) return [new FileData(type, base64)];
  const pictures = await drawPages(Buffer.from(base64, "base64"), [...Array(pages).keys()]);
  return pictures.map((picture) => new FileData("image/jpeg", Buffer.from(picture).toString("base64")));
}

async function load(
  runtime: Runtime,
  workspaceId: string,
  source: string,
  facts: FileFacts,
  takesPdf: boolean,
): Promise<LoadedFile[]> {
  const reference = readReference(source);
  const asPages = facts.type === PDF && !takesPdf;
  const key = [workspaceId, reference?.hash ?? sha256(source), asPages].join(" ");
  let urls = recent.get(key);
  if (!urls) {
    const read = async (): Promise<string> =>
      reference ? readForCall(runtime, workspaceId, reference.hash) : inlineBytes(source).toString("base64");
    urls = dataUrls(read, facts, asPages);
    urls.catch(() => recent.delete(key));
    recent.set(key, urls, { size: asPages ? facts.pages * PAGE_BYTES : facts.bytes });
  }
  const pdfName =
    facts.type === PDF && takesPdf ? (reference?.name ?? "file").replace(/(\.pdf)?$/i, ".pdf") : undefined;
  return (await urls).map((data) => ({ data, pdfName }));
}

/** The question with its files' bytes. `files` are those of its parts, in their order. */
export async function loadFiles(
  runtime: Runtime,
  workspaceId: string,
  question: Question,
  files: UsedFile[],
  { takes_pdf: takesPdf = false }: ModelRules,
): Promise<Question> {
  const waiting = [...files];
  const messages: AskedMessage[] = [];
  for (const message of question.messages) {
    const loaded: NonNullable<AskedMessage["loaded"]> = [];
    for (const part of message.parts ?? []) {
      const facts = isFilePart(part) ? waiting.shift()?.facts : undefined;
      if (!isFilePart(part)) loaded.push(part);
      else if (facts) loaded.push(...(await load(runtime, workspaceId, part.source, facts, takesPdf)));
    }
    messages.push(message.parts ? { ...message, loaded } : message);
  }
  return { ...question, messages };
}
