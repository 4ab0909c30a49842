import { MEDIA_TYPES, type Cell, type Format } from "@domain/files/table.ts";

export async function tableBlob(
  format: Format,
  columns: string[],
  pages: AsyncIterable<Cell[][]>,
): Promise<Blob> {
  const read: Cell[][][] = [];
  for await (const page of pages) read.push(page);

  const type = MEDIA_TYPES[format];
  if (format === "xlsx") {
    const { writeXlsx } = await import("@domain/files/xlsx/write-xlsx.ts");
    return new Blob([writeXlsx({ columns, rows: read.flat() })], { type });
  }
  const { textTableWriter } = await import("@domain/files/write-text.ts");
  const { start, rows, end } = textTableWriter(format, columns);
  return new Blob([start, ...read.map(rows), end], { type });
}
