import type { PDFiumDocument, PDFiumPage } from "@hyzyla/pdfium";
import type { FileFacts } from "../../domain/attachments/file-facts.ts";
import { LIMITS } from "../../domain/limits.ts";
import { byteSize } from "../../domain/models/input-size.ts";
import { messageOf } from "../../domain/text.ts";
import { Refusal } from "../../refusal.ts";

/** Small print stays legible, and no provider has to shrink it by much. */
const LONG_SIDE = 1568;
const JPEG_QUALITY = 80;

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, each in a new instance: an instance never gives memory back, and a broken file can wreck it. */
function withDocument<Result>(
  bytes: Uint8Array,
  work: (pdf: PDFiumDocument) => Result | Promise<Result>,
): Promise<Result> {
  const result = queue.then(async () => {
    const { PDFiumLibrary } = await import("@hyzyla/pdfium");
    const library = await PDFiumLibrary.init();
    return work(await library.loadDocument(bytes));
  });
  queue = result.catch(() => undefined);
  return result;
}

function drawnSize(page: PDFiumPage): { width: number; height: number } {
  const { originalWidth, originalHeight } = page.getOriginalSize();
  if (!(originalWidth > 0 && originalHeight > 0)) throw new Error(`Page ${page.number + 1} is damaged.`);
  const side = (length: number): number =>
    Math.max(1, Math.round((length * LONG_SIDE) / Math.max(originalWidth, originalHeight)));
  return { width: side(originalWidth), height: side(originalHeight) };
}

export function inspectPdf(name: string, bytes: Uint8Array): Promise<Omit<FileFacts, "type" | "bytes">> {
  return withDocument(bytes, (pdf) => {
    const pages = pdf.getPageCount();
    if (pages > LIMITS.attachmentPages)
      throw new Refusal(413, `${name} has ${pages} pages; the limit is ${LIMITS.attachmentPages}.`);
    const text_bytes = [...pdf.pages()].reduce((sum, page) => sum + byteSize(page.getText()), 0);
    return { ...drawnSize(pdf.getPage(0)), pages, text_bytes };
  }).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    const cause = /password/i.test(messageOf(error))
      ? "needs a password"
      : "is damaged, and cannot be opened";
    throw new Refusal(400, `${name} is a PDF that ${cause}.`);
  });
}

/** JPEG pictures of these pages, which count from 0. */
export function drawPages(bytes: Uint8Array, indexes: number[]): Promise<Uint8Array[]> {
  return withDocument(bytes, async (pdf) => {
    const { default: jpeg } = await import("jpeg-js");
    const pictures: Uint8Array[] = [];
    for (const index of indexes) {
      const page = pdf.getPage(index);
      const drawn = await page.render({
        ...drawnSize(page),
        scale: 1,
        render: "bitmap",
        renderFormFields: true,
      });
      pictures.push(jpeg.encode(drawn, JPEG_QUALITY).data);
      // Other requests get a turn between pages.
      await new Promise((resolve) => setTimeout(resolve));
    }
    return pictures;
  });
}
