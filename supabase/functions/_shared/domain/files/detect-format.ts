import { FileProblem, isBlank, type ReadFormat, type ReadSettings } from "./table.ts";

const SAMPLE_LENGTH = 4096;
const SAMPLE_LINES = 100;

const OTHER_KINDS = [
  { mark: [0xd0, 0xcf, 0x11, 0xe0], kind: "an old .xls workbook, or has a password" },
  { mark: [0x25, 0x50, 0x44, 0x46, 0x2d], kind: "a PDF" },
  { mark: [0x1f, 0x8b], kind: "a gzip archive" },
  { mark: [0x50, 0x41, 0x52, 0x31, 0x15], kind: "a Parquet file" },
  { mark: [0x89, 0x50, 0x4e, 0x47], kind: "an image" },
  { mark: [0xff, 0xd8, 0xff], kind: "an image" },
];

const CODE_OR_SETTINGS = /\.(toml|ini|cfg|conf|env|properties|py|[cm]?[jt]s|sh|sql)$/i;
const INI_START = /^\[+[\w. -]+\]+\s*[\r\n][\w. -]+=/;
const JSON_START = /^(\[\s*)?\{\s*["']|^\[\s*["[\r\n]/;
const YAML_KEY = /^["']?[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]*["']?:(\s|$)/u;
const YAML_ITEM = /^-(\s|$)/;
const YAML_ROW = /^\s*-\s+(\{|[^,;]+:(\s|$))/;
const YAML_ASIDE = /^(\s*#|---(\s|$)|\.\.\.$|%YAML)/;

function otherKind(kind: string): FileProblem {
  return new FileProblem(`The file is ${kind}. Save the table as CSV, TSV, JSON, JSON Lines, YAML or XLSX.`);
}

function startsWith(bytes: Uint8Array, mark: number[]): boolean {
  return mark.every((byte, index) => bytes[index] === byte);
}

export function isZip(bytes: Uint8Array): boolean {
  return startsWith(bytes, [0x50, 0x4b, 3, 4]);
}

export function refuseOtherKinds(bytes: Uint8Array): void {
  const other = OTHER_KINDS.find(({ mark }) => startsWith(bytes, mark));
  if (other) throw otherKind(other.kind);
}

/** Every line is a key, a list item or indented under one. A title such as `Exported: today` is not enough. */
function looksLikeYaml(text: string, name: string): boolean {
  const lines = text
    .split(/[\r\n]+/, SAMPLE_LINES)
    .filter((line) => !isBlank(line) && !YAML_ASIDE.test(line));
  const isSeparated = lines.every((line) => /[,;\t|]/.test(line)) && !YAML_ROW.test(lines[0] ?? "");
  if (isSeparated && /\.[ct]sv$/i.test(name)) return false;
  const opens = (line: string): boolean => YAML_KEY.test(line) || YAML_ITEM.test(line);
  return opens(lines[0]?.trimStart() ?? "") && lines.every((line) => opens(line) || /^\s/.test(line));
}

/** By the content first, because names mislead: a .json file often holds JSON Lines. */
export function detectFormat(text: string, name: string, settings: ReadSettings): ReadFormat {
  const start = text
    .slice(0, SAMPLE_LENGTH)
    .replace(/^\s*\/\/.*$/gm, "")
    .trimStart();
  if (/^<(\?xml|!doctype|html|table)/i.test(start)) throw otherKind("a web page or XML");
  if (/\.ya?ml$/i.test(name)) return "yaml";
  if (/\.(json|jsonl|ndjson)$/i.test(name) || JSON_START.test(start)) {
    const hasWholeFirstLine = start.startsWith("{") && !/^\{[ \t]*[\r\n]/.test(start);
    const hasManyObjects = /\}[ \t,]*[\r\n]+\{/.test(text);
    return hasWholeFirstLine && (hasManyObjects || !/\.json$/i.test(name)) ? "jsonl" : "json";
  }
  if (settings.separator === undefined) {
    if (CODE_OR_SETTINGS.test(name) || INI_START.test(start))
      throw otherKind("code or settings, not a table");
    if (looksLikeYaml(text, name)) return "yaml";
  }
  return /\.tsv$/i.test(name) ? "tsv" : "csv";
}
