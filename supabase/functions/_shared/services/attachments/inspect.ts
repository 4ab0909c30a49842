import { Buffer } from "node:buffer";
import { imageDimensionsFromData } from "image-dimensions";
import { type FileFacts, MEDIA_TYPES, PDF, sizeProblem } from "../../domain/attachments/file-facts.ts";
import { Refusal } from "../../refusal.ts";
import { inspectPdf } from "./pdf.ts";

/** Readers take a PDF whose header is this far in. */
const PDF_HEADER_BYTES = 1024;

/** What a file is, by its content. Anything that no model takes is refused by name. */
export async function inspectFile(name: string, bytes: Uint8Array): Promise<FileFacts> {
  const problem = sizeProblem(name, bytes.length);
  if (problem) throw new Refusal(bytes.length === 0 ? 400 : 413, problem);
  const image = imageDimensionsFromData(bytes);
  if (!image && Buffer.from(bytes.subarray(0, PDF_HEADER_BYTES)).includes("%PDF-"))
    return { type: PDF, bytes: bytes.length, ...(await inspectPdf(name, bytes)) };
  const type = MEDIA_TYPES.find((known) => image && known === `image/${image.type}`);
  if (image && !type)
    throw new Refusal(
      400,
      `${name} is ${image.type.toUpperCase()}, which most models refuse. Save it as JPEG.`,
    );
  if (!image || !type || !(image.width > 0 && image.height > 0))
    throw new Refusal(400, `${name} is not a PNG, JPEG, WebP, GIF or PDF.`);
  if (type === "image/png" && !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("IEND"))
    throw new Refusal(400, `${name} is cut off. Save or download it again.`);
  return { type, bytes: bytes.length, width: image.width, height: image.height, pages: 1, text_bytes: 0 };
}
