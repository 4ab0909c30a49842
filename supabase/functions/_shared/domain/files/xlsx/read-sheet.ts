import { LIMITS } from "../../limits.ts";
import { checkColumnCount, checkRowCount, LEADING_LINES } from "../bounds.ts";
import { type NumberStyle, plainNumber } from "./number-formats.ts";
import { type Findings, isBlank, type Line } from "../table.ts";
import { type Attributes, unescapeCell, walkXml } from "./xml.ts";

export interface Lookups {
  strings: string[];
  styles: NumberStyle[];
}

// A table may start some way to the right, but a row as wide as a sheet can be would fill the memory.
const LAST_COLUMN = 2 * LIMITS.datasetColumns;

/** Calls back with the text of each element of this name, without the phonetic guides of Japanese. */
function richTextVisitor(name: string, onText: (text: string) => void): (tag: string, text: string) => void {
  let runs: string[] = [];
  return (tag, text) => {
    if (tag === "t") runs.push(unescapeCell(text));
    if (tag === "rPh") runs.pop();
    if (tag !== name) return;
    onText(runs.join(""));
    runs = [];
  };
}

export function readSharedStrings(xml: string): string[] {
  const strings: string[] = [];
  walkXml(xml, { close: richTextVisitor("si", (text) => strings.push(text)) });
  return strings;
}

/** 0 for A1, 26 for AA1. */
function columnOf(reference: string): number {
  const letters = Array.from(reference.replace(/[^A-Z]/g, ""));
  return letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function valueText(stored: string, { t: type = "n", s: style }: Attributes, lookups: Lookups): string {
  if (stored === "") return "";
  if (type === "s") return lookups.strings[Number(stored)] ?? "";
  if (type === "b") return stored === "1" ? "TRUE" : "FALSE";
  if (type === "d") return stored.replace(/T00:00:00(\.0+)?Z?$/, "").replace("T", " ");
  if (type !== "n" || !Number.isFinite(Number(stored))) return unescapeCell(stored);
  const longInteger = /^-?\d{16,}(?=(\.0*)?$)/.exec(stored)?.[0];
  return longInteger ?? (lookups.styles[Number(style ?? 0)] ?? plainNumber)(Number(stored));
}

export function readSheet(xml: string, lookups: Lookups, { warnings, onRows }: Findings): Line[] {
  const lines: Line[] = [];
  const notes = new Map<string, string>();
  let line: Line = { number: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let awaitsResult = false;

  function note(kind: string, warning: string): void {
    if (!notes.has(kind)) notes.set(kind, warning);
  }
  function put(text: string): void {
    if (text === "") return;
    if (column > LAST_COLUMN) checkColumnCount(column);
    line.cells[column] = text;
  }
  const inlineText = richTextVisitor("is", put);

  walkXml(xml, {
    open(tag, attributes) {
      if (tag === "row") {
        line = { number: Number(attributes.r ?? line.number + 1), cells: [] };
        column = -1;
      } else if (tag === "c") {
        cell = attributes;
        column = cell.r ? columnOf(cell.r) : column + 1;
        awaitsResult = false;
        if (cell.t === "e") note("error", `Cell ${cell.r ?? ""} is the first that holds a formula's error.`);
      } else if (tag === "f") awaitsResult = true;
      else if (tag === "mergeCell")
        note(tag, `Of merged cells, such as ${attributes.ref ?? ""}, only the first holds the value.`);
      if ((tag === "row" || tag === "col") && ["1", "true"].includes(attributes.hidden ?? ""))
        note("hidden", "The sheet has hidden rows or columns. They were imported too.");
    },
    close(tag, text) {
      inlineText(tag, text);
      if (tag === "v") {
        put(valueText(text, cell, lookups));
        awaitsResult &&= text === "" && cell.t !== "str";
      } else if (tag === "c" && awaitsResult) {
        note(
          "formula",
          `Cell ${cell.r ?? ""} holds a formula with no saved result, so it is empty. Save the file from a spreadsheet.`,
        );
      } else if (tag === "row" && !line.cells.every(isBlank)) {
        checkRowCount(lines.push(line) - LEADING_LINES);
        onRows?.(lines.length);
      }
    },
  });
  warnings.push(...notes.values());
  const length = lines.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  return lines.map(({ number, cells }) => ({
    number,
    cells: Array.from({ length }, (_, index) => cells[index] ?? ""),
  }));
}
