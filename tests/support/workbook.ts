import { strToU8, zipSync } from "fflate";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/**
 * A workbook as spreadsheets save it, with shared strings. A cell is a text, null when absent,
 * `{ value, format }` for a number, or `{ type, xml }` for its content as it stands.
 */
export function workbook(sheets, { properties = "" } = {}) {
  const strings = [];
  const formats = [];
  function cellXml(cell, reference) {
    if (cell === null) return "";
    if (typeof cell === "string") return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    if (cell.xml) return `<c r="${reference}" t="${cell.type}">${cell.xml}</c>`;
    return `<c r="${reference}" s="${formats.push(cell.format ?? 0) - 1}"><v>${cell.value}</v></c>`;
  }
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, "ABCDEFGH"[column] + (row + 1))).join("")}</row>`;
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const each = (list, write) => list.map(write).join("");

  const names = Object.keys(sheets);
  const parts = Object.fromEntries(
    names.map((name, index) => [
      `xl/worksheets/sheet${index + 1}.xml`,
      `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>${each(sheets[name], rowXml)}</sheetData></worksheet>`,
    ]),
  );
  parts["xl/workbook.xml"] =
    `<workbook xmlns:r="urn:links"><workbookPr ${properties}/><sheets>${each(names, (name, index) => `<sheet name="${name}" r:id="s${index}"/>`)}</sheets></workbook>`;
  parts["xl/_rels/workbook.xml.rels"] =
    `<Relationships>${each(names, (_, index) => link(`s${index}`, "worksheet", `worksheets/sheet${index + 1}.xml`))}` +
    `${link("a", "sharedStrings", "sharedStrings.xml")}${link("b", "styles", "/xl/styles.xml")}</Relationships>`;
  parts["xl/sharedStrings.xml"] = `<sst>${each(strings, (text) => `<si><t>${escaped(text)}</t></si>`)}</sst>`;
  parts["xl/styles.xml"] =
    `<styleSheet><numFmts>${each(formats, (format, index) => (typeof format === "string" ? `<numFmt numFmtId="${200 + index}" formatCode="${format}"/>` : ""))}</numFmts>` +
    `<cellXfs>${each(formats, (format, index) => `<xf numFmtId="${typeof format === "string" ? 200 + index : format}"/>`)}</cellXfs></styleSheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
