import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { CHAT_NOTE, hasOnlyChatKeys, splitAnswer } from "./chat-example.ts";
import { type NamedRow, tabulate } from "./named-rows.ts";
import { FileProblem, type Findings, type Table } from "./table.ts";

/** `JSON.parse` would round long numbers, drop the 0 of 2.10, reorder keys and hide a repeated one. */
interface Entry {
  node: Node;
  source: string;
  name: string;
}

const LINE_END = /\r\n|\n|\r/;

const STRING_OR_NON_FINITE = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|\bNaN\b|-?\bInfinity\b/g;

/** Python writes `NaN` for a missing value, and `Infinity`, though JSON has neither. */
function withoutNonFinite(text: string, warnings: string[]): string {
  if (!/NaN|Infinity/.test(text)) return text;
  let firstNaN: number | undefined;
  const json = text.replace(STRING_OR_NON_FINITE, (token, offset: number) => {
    if (token !== "NaN") return token.startsWith('"') ? token : `"${token}"`;
    firstNaN ??= offset;
    return "null";
  });
  if (firstNaN !== undefined)
    warnings.push(`NaN was read as empty, first in line ${text.slice(0, firstNaN).split(LINE_END).length}.`);
  return json;
}

function parseJson(source: string, firstLine: number): Node | undefined {
  const errors: ParseError[] = [];
  const node = parseTree(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return node;
  const line = firstLine + source.slice(0, error.offset).split(LINE_END).length - 1;
  const cause = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const near = source.slice(error.offset, error.offset + 20).split(LINE_END)[0];
  throw new FileProblem(`Line ${line} is not valid JSON: ${cause}${near ? ` at ${near}` : ""}.`);
}

function membersOf(node: Node): Array<[string, Node]> {
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }): Array<[string, Node]> =>
    key && value ? [[String(key.value), value]] : [],
  );
}

function compact(node: Node, source: string): string {
  const parts = (node.children ?? []).map((child) => compact(child, source));
  if (node.type === "object") return `{${parts.join(",")}}`;
  if (node.type === "array") return `[${parts.join(",")}]`;
  if (node.type === "property") return parts.join(":");
  return node.type === "string"
    ? JSON.stringify(node.value)
    : source.slice(node.offset, node.offset + node.length);
}

function textOf(node: Node, source: string): string {
  if (node.type === "null") return "";
  return node.type === "string" ? String(node.value) : compact(node, source);
}

function* lineEntries(text: string): Generator<Entry> {
  for (const [index, line] of text.split(LINE_END).entries()) {
    const source = line.trim().replace(/,$/, "");
    const node = source === "" ? undefined : parseJson(source, index + 1);
    if (node) yield { node, source, name: `Line ${index + 1}` };
  }
}

/** An array of objects, alone or as the one such array in an object. Any other object is one row. */
function documentEntries(source: string, findings: Findings): Entry[] {
  const root = parseJson(source, 1);
  if (!root) return [];
  const members = root.type === "object" ? membersOf(root) : [];
  const lists = members.filter(
    ([, { type, children }]) => type === "array" && children?.[0]?.type === "object",
  );
  const [key, list] = (lists.length === 1 ? lists[0] : undefined) ?? [];
  if (key !== undefined) findings.warnings.push(`The rows were taken from "${key}".`);
  else if (members.some(([, { children }]) => children))
    findings.warnings.push("The file is one object, so it is one row.");
  const nodes = (list ?? root).type === "array" ? ((list ?? root).children ?? []) : [root];
  return nodes.map((node, index) => ({ node, source, name: `Item ${index + 1}` }));
}

/** The keys of an `item` object are columns, as in the files of OpenAI's Evals. */
function fieldsOf({ node, name }: Entry): Array<[string, Node]> {
  if (node.type !== "object")
    throw new FileProblem(`${name} is not an object. Each row must look like {"column": "value"}.`);
  return membersOf(node).flatMap(([key, value]): Array<[string, Node]> =>
    key === "item" && value.type === "object" ? membersOf(value) : [[key, value]],
  );
}

function* namedRows(entries: Iterable<Entry>, { settings, warnings }: Findings): Generator<NamedRow> {
  for (const entry of entries) {
    const members = fieldsOf(entry);
    const row: NamedRow = {
      name: entry.name,
      fields: members.map(([key, value]) => [key, textOf(value, entry.source)]),
    };
    // Our own exports hold a conversation as a text, and come back as they were.
    const hasMessages = members.some(([key, { type }]) => key === "messages" && type === "array");
    if (hasMessages) settings.chat ??= hasOnlyChatKeys(members.map(([key]) => key));
    const split = hasMessages && settings.chat ? splitAnswer(row) : undefined;
    if (split && !warnings.includes(CHAT_NOTE)) warnings.push(CHAT_NOTE);
    yield split ?? row;
  }
}

export function readJson(text: string, findings: Findings): Table {
  const json = withoutNonFinite(text, findings.warnings);
  const entries = findings.settings.format === "jsonl" ? lineEntries(json) : documentEntries(json, findings);
  return tabulate(namedRows(entries, findings), findings);
}
