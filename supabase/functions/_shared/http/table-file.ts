import type { Context } from "hono";
import { z } from "zod";
import { type Cell, MEDIA_TYPES, TEXT_FORMATS, type TextFormat } from "../domain/files/table.ts";
import { fileName } from "../domain/files/file-name.ts";
import { textTableWriter } from "../domain/files/write-text.ts";

export const exportQuery = z.object({ format: z.enum(TEXT_FORMATS).default("csv") });

export const tableFileResponse = {
  description: "The file",
  content: Object.fromEntries(TEXT_FORMATS.map((format) => [MEDIA_TYPES[format], { schema: z.string() }])),
};

interface TableFile {
  name: string;
  format: TextFormat;
  columns: string[];
  pages: AsyncIterable<Cell[][]>;
}

async function* piecesOf({ format, columns, pages }: TableFile): AsyncGenerator<string, void> {
  const writer = textTableWriter(format, columns);
  yield writer.start;
  for await (const page of pages) yield writer.rows(page);
  yield writer.end;
}

/** Reads a page only as the client takes the last. A failure breaks the connection, so half a file cannot pass for a whole one. */
export function answerTableFile(context: Context, file: TableFile): Response {
  const pieces = piecesOf(file);
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const piece = await pieces.next();
      if (piece.done) controller.close();
      else controller.enqueue(new TextEncoder().encode(piece.value));
    },
  });
  const name = encodeURIComponent(fileName(file.name, file.format)).replace(
    /['()]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  );
  return context.body(stream, 200, {
    "Content-Type": MEDIA_TYPES[file.format],
    "Content-Disposition": `attachment; filename*=UTF-8''${name}`,
  });
}
