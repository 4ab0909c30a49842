import { readUpload } from "../../functions/_shared/domain/files/read-upload.ts";
import type { Upload, UploadReading } from "../../functions/_shared/domain/files/table.ts";
import { Mutex } from "../process/mutex.ts";

/** A smaller file is read in about the time that a thread takes to start. */
const LARGE_BYTES = 100_000;
/** Each reading can take over 100 MB. */
const turns = new Mutex();

async function readOnThread(upload: Upload): Promise<UploadReading> {
  const thread = new Worker(new URL("./upload-thread.js", import.meta.url), { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      thread.onmessage = (event: MessageEvent<UploadReading>) => resolve(event.data);
      thread.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
      thread.postMessage(upload);
    });
  } finally {
    thread.terminate();
  }
}

/** Here all requests share one event loop, which a large file would hold for up to a second. */
export function readAside(upload: Upload): Promise<UploadReading> {
  return upload.file.bytes.length < LARGE_BYTES ? readUpload(upload) : turns.run(() => readOnThread(upload));
}
