import { format, getFormatDateInfo, isDateFormat, isValidFormat } from "numfmt";
import { walkXml } from "./xml.ts";

export type NumberStyle = (value: number) => string;

const DAYS_FROM_1900_TO_1904 = 1462;

/** The formats that a workbook names by number alone, as far as they change how a value is read. */
function builtInPattern(id: number): string {
  if (id === 2) return "0.00";
  if (id === 46) return "[h]:mm:ss";
  if ((id >= 18 && id <= 21) || [32, 33, 45, 47].includes(id)) return "hh:mm:ss";
  const isDate = (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? "yyyy-mm-dd" : "General";
}

/** A spreadsheet shows 15 digits, so that 0.1 + 0.2 reads 0.3. JavaScript would write 0.0000001 as `1e-7`. */
export function plainNumber(value: number): string {
  const shown = Number.isInteger(value) ? value : Number(value.toPrecision(15));
  return String(shown).includes("e")
    ? shown.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 21 })
    : String(shown);
}

function styleOf(pattern: string, epochShift: number): NumberStyle {
  if (pattern === "General" || !isValidFormat(pattern)) return plainNumber;
  if (!isDateFormat(pattern)) {
    // The zeros of 00731 and 2.10 are kept. A format that rounds or decorates is not applied.
    return (value) => {
      const shown = format(pattern, value).trim();
      return /^-?[\d.]+$/.test(shown) && Number(shown) === value ? shown : plainNumber(value);
    };
  }
  const { year, month, day } = getFormatDateInfo(pattern);
  if (!year && !month && !day) return (value) => format("[hh]:mm:ss", value);
  return (value) =>
    format(Number.isInteger(value) ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss", value + epochShift);
}

/** How each of a workbook's cell styles turns a number into text. Dates come out in ISO order. */
export function readNumberStyles(stylesXml: string, startsIn1904: boolean): NumberStyle[] {
  const patterns = new Map<number, string>();
  const ids: number[] = [];
  let section = "";
  walkXml(stylesXml, {
    open(tag, { numFmtId = "0", formatCode = "General" }) {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(tag)) section = tag;
      if (tag === "numFmt" && section === "numFmts") patterns.set(Number(numFmtId), formatCode);
      if (tag === "xf" && section === "cellXfs") ids.push(Number(numFmtId));
    },
  });
  return ids.map((id) =>
    styleOf(patterns.get(id) ?? builtInPattern(id), startsIn1904 ? DAYS_FROM_1900_TO_1904 : 0),
  );
}
