import { Buffer } from "node:buffer";
import { stringifyJson } from "../domain/exact-json.ts";
import type { ChatRequest } from "./adapters/shapes.ts";

/**
 * A file's data URL, as bytes that all its calls share. A text would be copied several times for each call,
 * and a Blob's memory is hidden from the garbage collector, which then frees it late.
 */
export class FileData {
  /** Stands for it in a request's JSON. No user can guess it. */
  readonly mark = `<${crypto.randomUUID()}>`;
  readonly pieces: Uint8Array[];

  constructor(type: string, base64: string) {
    this.pieces = [Buffer.from(`data:${type};base64,`), Buffer.from(base64, "latin1")];
  }
}

/** A request whose parts hold the marks of these files. */
export type WholeRequest = ChatRequest & { files?: FileData[] };

export function requestBody({ files, ...request }: WholeRequest, extra?: object): string | ArrayBuffer {
  const json = stringifyJson({ ...request, ...extra });
  if (!files) return json;
  const marked = new Map(files.map(({ mark, pieces }) => [mark, pieces]));
  const pieces = json.split(/(<[0-9a-f-]{36}>)/).flatMap((text) => marked.get(text) ?? Buffer.from(text));
  const body = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    body.set(piece, offset);
    offset += piece.length;
  }
  return body.buffer;
}

/** Frees a body that has been sent. The collector would let some 60 MB of them pile up first. */
export function freeBody(body: string | ArrayBuffer): void {
  if (typeof body !== "string") body.transfer(0);
}
