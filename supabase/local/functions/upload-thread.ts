import { readUpload } from "../../functions/_shared/domain/files/read-upload.ts";
import type { Upload } from "../../functions/_shared/domain/files/table.ts";

self.onmessage = async (event: MessageEvent<Upload>) => self.postMessage(await readUpload(event.data));
