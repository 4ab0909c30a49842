import { type Document, parseAllDocuments, type ScalarTag } from "yaml";
import { type FileLimits, megabytes } from "./bounds.ts";
import { type NamedRow, tabulate } from "./named-rows.ts";
import { FileProblem, FileTooLarge, type Findings, type Table } from "./table.ts";

const MOST_ALIASES = 10_000;

/** An unquoted number, boolean or null. It stays as typed, and needs no quotes inside a cell's JSON. */
class Literal {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

const LITERAL_TAG: ScalarTag = {
  tag: "!literal",
  default: true,
  test: /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/,
  resolve: (text) => new Literal(text),
};

type Value = string | null | Literal | Value[] | Mapping;
type Mapping = Map<Value, Value>;

function valueOf(document: Document): Value {
  const [error] = document.errors;
  if (error) {
    const cause = error.message.replace(/ at line \d+[^]*/, "");
    throw new FileProblem(`Line ${error.linePos?.[0].line ?? 1} is not valid YAML. ${cause}.`);
  }
  try {
    return document.toJS({ mapAsMap: true, maxAliasCount: MOST_ALIASES }) as Value;
  } catch (cause) {
    throw new FileProblem(`The file is not valid YAML. ${(cause as Error).message}.`);
  }
}

function notATable(why: string): FileProblem {
  return new FileProblem(
    `The file is YAML, but not a table: ${why}. It must be a list of rows, each like "- column: value". If it is not YAML, choose its format.`,
  );
}

/** A list, alone or as all that a mapping holds beside plain values; or one row in each of several documents. */
function itemsOf(documents: Value[], findings: Findings): Value[] {
  const [root] = documents;
  if (documents.length !== 1 || Array.isArray(root)) return documents.flat();
  const nested = root instanceof Map ? [...root].filter(([, value]) => isNested(value)) : [];
  const [key, list] = (nested.length === 1 ? nested[0] : undefined) ?? [];
  if (key === undefined || !Array.isArray(list)) throw notATable("it does not hold one list");
  findings.warnings.push(`The rows were taken from "${textOf(key, () => undefined)}".`);
  return list;
}

function isNested(value: Value): value is Value[] | Mapping {
  return Array.isArray(value) || value instanceof Map;
}

/** Is told each piece of text, since aliases can make far more of it than the file holds. */
type Meter = (length: number) => void;

function jsonOf(value: Value, meter: Meter): string {
  meter(1);
  if (Array.isArray(value)) return `[${value.map((item) => jsonOf(item, meter)).join(",")}]`;
  if (value instanceof Map) {
    const members = [...value].map(
      ([key, item]) => `${JSON.stringify(textOf(key, meter))}:${jsonOf(item, meter)}`,
    );
    return `{${members.join(",")}}`;
  }
  const text = textOf(value, meter);
  return value instanceof Literal ? text : JSON.stringify(text);
}

function textOf(value: Value, meter: Meter): string {
  if (isNested(value)) return jsonOf(value, meter);
  const text = value instanceof Literal ? value.text : (value ?? "");
  meter(text.length);
  return text;
}

function* namedRows(items: Value[], limits: FileLimits): Generator<NamedRow> {
  let total = 0;
  function meter(length: number): void {
    total += length;
    if (total > limits.unzippedBytes)
      throw new FileTooLarge(
        `The file's rows are over the limit of ${megabytes(limits.unzippedBytes)} of text.`,
      );
  }
  for (const [index, item] of items.entries()) {
    if (!(item instanceof Map)) throw notATable(`item ${index + 1} has no named values`);
    const members = [...item].flatMap(([key, value]): Array<[Value, Value]> =>
      key === "item" && value instanceof Map ? [...value] : [[key, value]],
    );
    yield {
      name: `Item ${index + 1}`,
      fields: members.map(([key, value]) => [textOf(key, meter), textOf(value, meter)]),
    };
  }
}

/** With a key, the rows are the list under it. */
export function readYaml(text: string, limits: FileLimits, findings: Findings, key?: string): Table {
  if (text.length > limits.yamlBytes) {
    throw new FileTooLarge(
      `The file is over the limit of ${megabytes(limits.yamlBytes)} for YAML. Save it as CSV or JSON Lines.`,
    );
  }
  // The failsafe schema knows only text, so `no`, `007` and `2.10` stay what they are.
  const options = { schema: "failsafe", customTags: [LITERAL_TAG], merge: true };
  const documents = parseAllDocuments(text.replace(/\r\n?/g, "\n"), options)
    .map(valueOf)
    .map((value) => (key !== undefined && value instanceof Map ? (value.get(key) ?? null) : value))
    .filter((value) => value !== null && value !== "");
  return tabulate(namedRows(itemsOf(documents, findings), limits), findings);
}
