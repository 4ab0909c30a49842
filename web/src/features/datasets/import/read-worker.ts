import { BROWSER_FILES, checkFileSize } from "@domain/files/bounds.ts";
import { readFile } from "@domain/files/read-file.ts";
import { messageOf } from "@domain/text.ts";
import type { ReadMessage, ReadRequest } from "./messages.ts";

// The page takes rows a batch at a time, so that no one message holds it up.
const BATCH = 1000;

function send(message: ReadMessage): void {
  self.postMessage(message);
}

async function read({ file, settings }: ReadRequest): Promise<void> {
  checkFileSize(file.size, BROWSER_FILES);
  const content = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  const { table, problem, ...findings } = await readFile(content, BROWSER_FILES, settings, (rowCount) => {
    if (rowCount % BATCH === 0) send({ kind: "progress", rowCount });
  });
  const { columns = [], rows = [] } = table ?? {};
  for (let from = 0; from < rows.length; from += BATCH)
    send({ kind: "rows", rows: rows.slice(from, from + BATCH) });
  send({ kind: "done", columns, problem: problem?.message, ...findings });
}

self.addEventListener("message", ({ data }: MessageEvent<ReadRequest>) => {
  read(data).catch((error: unknown) => {
    const problem = messageOf(error);
    send({
      kind: "done",
      columns: [],
      problem,
      settings: data.settings,
      sheets: [],
      warnings: [],
      separators: [],
    });
  });
});
