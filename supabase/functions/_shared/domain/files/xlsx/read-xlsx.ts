import type { FileLimits } from "../bounds.ts";
import { readNumberStyles } from "./number-formats.ts";
import { readSharedStrings, readSheet } from "./read-sheet.ts";
import { FileProblem, type Findings, type Line } from "../table.ts";
import { unzipXml } from "./unzip.ts";
import { findElements } from "./xml.ts";

// Our own, because read-excel-file drops the zeros of 00731 and 2.10, hides formula errors and unzips without a limit.

const MOST_VALUES_ON_A_COVER = 3;

function holdsValues(xml: string, count: number): boolean {
  return xml.split(/<(?:\w+:)?(?:v|is)>/, count + 1).length > count;
}

/** The rows of the chosen sheet, or else of the first visible one that is more than a cover. */
export function readXlsx(bytes: Uint8Array, limits: FileLimits, findings: Findings): Line[] {
  const parts = unzipXml(bytes, limits.unzippedBytes);
  const workbook = parts.get("xl/workbook.xml");
  if (workbook === undefined)
    throw new FileProblem(
      "The file is a zip archive, but not an XLSX workbook. Unzip it, or save the table as XLSX or CSV.",
    );

  const links = findElements(parts.get("xl/_rels/workbook.xml.rels") ?? "", "Relationship");
  const partAt = (target = ""): string =>
    parts.get((target.startsWith("/") ? target.slice(1) : `xl/${target}`).toLowerCase()) ?? "";
  const partOfType = (type: string): string => partAt(links.find(({ Type }) => Type?.endsWith(type))?.Target);
  const sheets = findElements(workbook, "sheet").map((sheet) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(":id"))?.[1];
    const xml = partAt(links.find(({ Id }) => Id === id)?.Target);
    return { name: sheet.name ?? "", isVisible: (sheet.state ?? "visible") === "visible", xml };
  });
  findings.sheets.push(...sheets.map(({ name }) => name));

  const asked = findings.settings.sheet;
  const filled = sheets.filter(({ xml }) => holdsValues(xml, 1));
  const visible = filled.filter(({ isVisible }) => isVisible);
  const sheet =
    asked === undefined
      ? (visible.find(({ xml }) => holdsValues(xml, MOST_VALUES_ON_A_COVER + 1)) ?? visible[0] ?? sheets[0])
      : sheets.find(({ name }) => name === asked);
  const names = findings.sheets.map((name) => `"${name}"`).join(", ");
  if (!sheet) throw new FileProblem(`The workbook has no sheet "${asked ?? ""}". Its sheets are ${names}.`);
  findings.settings.sheet = sheet.name;
  if (asked === undefined && filled.length > 1)
    findings.warnings.push(`The workbook has the sheets ${names}. Only "${sheet.name}" was read.`);

  const startsIn1904 = ["1", "true"].includes(findElements(workbook, "workbookPr")[0]?.date1904 ?? "");
  const lookups = {
    strings: readSharedStrings(partOfType("/sharedStrings")),
    styles: readNumberStyles(partOfType("/styles"), startsIn1904),
  };
  return readSheet(sheet.xml, lookups, findings);
}
