import { Unzip, UnzipInflate, unzipSync } from "fflate/browser";
import { megabytes } from "../bounds.ts";
import { FileProblem, FileTooLarge } from "../table.ts";

// Deflate expands at most a thousandfold, which bounds what one step can add.
const STEP_BYTES = 16_384;
const XML_PART = /\.(xml|rels)$/i;

function partName(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();
}

function inflateParts(bytes: Uint8Array, limit: number): Map<string, string> {
  const tooLarge = new FileTooLarge(`The workbook is over the limit of ${megabytes(limit)} unzipped.`);
  const declared = new Map<string, number>();
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      declared.set(name, originalSize);
      return false;
    },
  });
  if ([...declared.values()].reduce((sum, size) => sum + size, 0) > limit) throw tooLarge;

  // An archive can lie about its sizes, so the bytes are counted as well.
  const parts = new Map<string, string>();
  let total = 0;
  const archive = new Unzip((file) => {
    if (!XML_PART.test(file.name)) return;
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let text = "";
    let size = 0;
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      size += chunk.length;
      total += chunk.length;
      if (total > limit) throw tooLarge;
      text += decoder.decode(chunk, { stream: !isLast });
      if (isLast && size === declared.get(file.name)) parts.set(partName(file.name), text);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP_BYTES)
    archive.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
  if ([...declared.keys()].some((name) => XML_PART.test(name) && !parts.has(partName(name))))
    throw new Error("A part is incomplete.");
  return parts;
}

/** The XML parts of a workbook, by their paths in lower case. */
export function unzipXml(bytes: Uint8Array, limit: number): Map<string, string> {
  try {
    return inflateParts(bytes, limit);
  } catch (error) {
    if (error instanceof FileProblem) throw error;
    throw new FileProblem("The workbook is damaged or incomplete. Save it again.");
  }
}
