import type { Context } from "hono";
import { z } from "zod";
import { type Cell, MEDIA_TYPES, TEXT_FORMATS, type TextFormat } from "../domain/files/table.ts";
import { fileName } from "../domain/files/file-name.ts";
import { type Archive, zipWithFiles } from "../domain/attachments/archive.ts";
import { textTableWriter } from "../domain/files/write-text.ts";

export const exportQuery = z.object({
  format: z.enum(TEXT_FORMATS).default("csv"),
  files: z.stringbool().default(false).describe("Gives a ZIP of the table and the images and PDFs in it"),
});

const ZIP = "application/zip";

export const tableFileResponse = {
  description: "The file",
  content: Object.fromEntries(
    [...TEXT_FORMATS.map((format) => MEDIA_TYPES[format]), ZIP].map((type) => [type, { schema: z.string() }]),
  ),
};

interface TableFile {
  name: string;
  format: TextFormat;
  columns: string[];
  pages: AsyncIterable<Cell[][]>;
  /** With this, the answer is a ZIP. */
  readFile?: Archive["readFile"];
}

async function* piecesOf({ format, columns, pages }: TableFile): AsyncGenerator<Uint8Array, void> {
  const writer = textTableWriter(format, columns);
  const encoder = new TextEncoder();
  yield encoder.encode(writer.start);
  for await (const page of pages) yield encoder.encode(writer.rows(page));
  yield encoder.encode(writer.end);
}

/** Reads a page only as the client takes the last. A failure breaks the connection, so half a file cannot pass for a whole one. */
export function answerTableFile(context: Context, file: TableFile): Response {
  const { format, readFile } = file;
  const pieces = readFile
    ? zipWithFiles({
        name: `rows.${format}`,
        pages: file.pages,
        write: (pages) => piecesOf({ ...file, pages }),
        readFile,
      })
    : piecesOf(file);
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const piece = await pieces.next();
      if (piece.done) controller.close();
      else controller.enqueue(piece.value);
    },
  });
  const name = encodeURIComponent(fileName(file.name, readFile ? "zip" : format)).replace(
    /['()]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  );
  return context.body(stream, 200, {
    "Content-Type": readFile ? ZIP : MEDIA_TYPES[format],
    "Content-Disposition": `attachment; filename*=UTF-8''${name}`,
  });
}
