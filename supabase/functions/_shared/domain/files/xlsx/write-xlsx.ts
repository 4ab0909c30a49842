import { strToU8, zipSync } from "fflate/browser";
import { type Cell, FileTooLarge, type Table } from "../table.ts";
import { escapeCell } from "./xml.ts";

const LONGEST_CELL = 32_767;
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = "application/vnd.openxmlformats";
// Fixed, so that the same table always gives the same bytes.
const FILE_DATE = "2000-01-02";

function link(type: string, target: string): string {
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${LINKS}/${type}" Target="${target}"/></Relationships>`;
}

const FIXED_PARTS = {
  "[Content_Types].xml":
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    `<Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/>` +
    `<Override PartName="/xl/workbook.xml" ContentType="${TYPES}-officedocument.spreadsheetml.sheet.main+xml"/>` +
    `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPES}-officedocument.spreadsheetml.worksheet+xml"/></Types>`,
  "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
  "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
};

function columnLetters(index: number): string {
  return (
    (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26))
  );
}

/** Text is stored as text, so a spreadsheet neither runs `=1+1` nor turns 00731 into a number. */
function cellXml(cell: Cell, reference: string): string {
  if (cell === null || cell === "") return "";
  if (typeof cell === "string")
    return `<c r="${reference}" t="inlineStr"><is><t xml:space="preserve">${escapeCell(cell)}</t></is></c>`;
  return `<c r="${reference}"${typeof cell === "boolean" ? ' t="b"' : ""}><v>${Number(cell)}</v></c>`;
}

/** Throws a FileProblem that names the first cell too long for a spreadsheet. */
export function writeXlsx({ columns, rows }: Table<Cell>): Uint8Array<ArrayBuffer> {
  const lines = [columns, ...rows].map((row: Cell[], index) => {
    const long = row.findIndex((cell) => typeof cell === "string" && cell.length > LONGEST_CELL);
    if (long >= 0) {
      throw new FileTooLarge(
        `Row ${index}, column "${columns[long] ?? ""}" is over XLSX's limit of ${LONGEST_CELL.toLocaleString("en-US")} characters a cell. Export as CSV or JSON Lines instead.`,
      );
    }
    const cells = row.map((cell, column) => cellXml(cell, `${columnLetters(column)}${index + 1}`));
    return `<row r="${index + 1}">${cells.join("")}</row>`;
  });
  const sheet = `<worksheet xmlns="${MAIN}"><sheetFormatPr defaultColWidth="30" defaultRowHeight="15"/><sheetData>${lines.join("")}</sheetData></worksheet>`;
  const parts = Object.entries({ ...FIXED_PARTS, "xl/worksheets/sheet1.xml": sheet }).map(
    ([path, xml]) =>
      [path, strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`)] as const,
  );
  return zipSync(Object.fromEntries(parts), { mtime: FILE_DATE });
}
