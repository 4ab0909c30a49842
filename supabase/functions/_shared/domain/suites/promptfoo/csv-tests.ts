import { BROWSER_FILES } from "../../files/bounds.ts";
import { readFile } from "../../files/read-file.ts";
import { Entry } from "../entry.ts";
import { extensionOf } from "../suite.ts";
import { splitAtCommas } from "./comma-list.ts";
import { FILE, type Reader } from "./reader.ts";

/** A cell that starts with none of promptfoo's types is a text to equal, so those that Assay lacks are known too. */
const TYPES = [
  "i?contains(?:-any|-all)?|(?:is|contains)-(?:json|html|sql|xml)|equals|regex|starts-with|levenshtein|word-count",
  "cost|latency|finish-reason|javascript|python|ruby|webhook|llm-rubric|factuality|g-eval|model-graded-(?:closedqa|factuality)",
  "(?:agent|search)-rubric|(?:answer|context|conversation)-relevance|context-(?:faithfulness|recall)|classifier|moderation",
  "similar(?::cosine|:dot|:euclidean)?|bleu|gleu|meteor|rouge-n|perplexity(?:-score)?|pi|guardrails|is-refusal|skill-used",
  "is-valid-(?:openai-)?function-call|is-valid-openai-tools-call|tool-call-f1|trace-[a-z-]+|trajectory:[a-z-]+",
].join("|");
const TYPED = new RegExp(String.raw`^((?:not-)?(${TYPES}))(?:\((\d+(?:\.\d+)?)\))?(?::(.*))?$`, "s");
const SHORTHANDS = { "fn:": "javascript:", "eval:": "javascript:", "grade:": "llm-rubric:" };
const TAKE_A_THRESHOLD = ["levenshtein", "cost", "latency"];
const CSV_THRESHOLD = 0.75;

interface CsvAssertion {
  type: string;
  value?: unknown;
  threshold?: number;
  metric?: string;
}

function assertionOf(cell: string): CsvAssertion {
  if (cell.startsWith(FILE) && /^(py|[cm]?[jt]s)$/.test(extensionOf(cell)))
    return { type: extensionOf(cell) === "py" ? "python" : "javascript", value: cell };
  const [short = "", long = ""] = Object.entries(SHORTHANDS).find(([start]) => cell.startsWith(start)) ?? [];
  const [, type, base = "", threshold, value] = TYPED.exec(long + cell.slice(short.length)) ?? [];
  if (!type) return { type: "equals", value: cell };
  return {
    type,
    value: /-(any|all)$/.test(base) ? splitAtCommas(value ?? "") : value?.trim(),
    ...(TAKE_A_THRESHOLD.includes(base) && { threshold: Number(threshold ?? CSV_THRESHOLD) }),
  };
}

function testOf(columns: string[], cells: string[]): object {
  const named = columns.map((name, index): [string, string] => [name.trim(), cells[index] ?? ""]);
  const filled = named.filter(([name, cell]) => name.startsWith("__") && cell.trim() !== "");
  const test: Record<string, unknown> = {
    vars: Object.fromEntries(named.filter(([name]) => !name.startsWith("__"))),
  };
  const [options, metadata]: [Record<string, string>, Record<string, string>] = [{}, {}];
  const metric = filled.find(([name]) => name === "__metric")?.[1];
  const assert = filled
    .filter(([name]) => name.startsWith("__expected"))
    .map(([, cell]) => ({ ...assertionOf(cell.trim()), metric }));
  for (const [name, cell] of filled) {
    const key = name.slice(2);
    const configured = /^config:__expected(\d*):threshold$/.exec(key);
    if (configured) Object.assign(assert[Number(configured[1] || 1) - 1] ?? {}, { threshold: Number(cell) });
    else if (key === "prefix" || key === "suffix") options[key] = cell;
    else if (key.startsWith("metadata:")) metadata[key.replace(/^metadata:|\[\]$/g, "")] = cell;
    else if (key === "threshold") test.threshold = Number(cell);
    else if (key !== "metric" && !key.startsWith("expected")) test[key] = cell;
  }
  return { ...test, assert, options, metadata };
}

/** Each row as the test that a YAML file would hold. */
export async function readCsvTests(reader: Reader, path: string): Promise<Entry[]> {
  const file = { name: path, bytes: await reader.around.files.read(path) };
  const { table, problem, warnings } = await readFile(file, BROWSER_FILES);
  if (problem) throw new Error(`${path}: ${problem.message}`);
  for (const warning of warnings) reader.notes.add(`${path}: ${warning}`);
  return table.rows.map(
    (cells, index) => new Entry(testOf(table.columns, cells), () => `${path}, test ${index + 1}`),
  );
}
