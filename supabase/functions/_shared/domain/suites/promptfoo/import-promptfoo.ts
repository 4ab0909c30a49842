import { asText } from "../../datasets/sample-value.ts";
import { distinctNames } from "../../datasets/distinct-names.ts";
import { isCode, leavesOf } from "../../evaluators/assertions/assertion.ts";
import { stringifyJson } from "../../exact-json.ts";
import { LIMITS } from "../../limits.ts";
import { truncate } from "../../text.ts";
import type { Entry } from "../entry.ts";
import { RowBuilder } from "../row-builder.ts";
import type { Suite } from "../suite.ts";
import { type Expectations, readExpectations } from "./assertions.ts";
import { readPrompts } from "./prompts.ts";
import { readProviders } from "./providers.ts";
import { Reader, type Surroundings } from "./reader.ts";
import type { Vars } from "./render.ts";
import { rubricEvaluators } from "./rubrics.ts";
import { readTests, type Test } from "./tests.ts";

const KEYS = [
  "description",
  "prompts",
  "providers",
  "targets",
  "tests",
  "defaultTest",
  "scenarios",
  "evaluateOptions",
  "$schema",
];
/** `$ref` points into the first two. */
const HARMLESS_KEYS = [
  "assertionTemplates",
  "definitions",
  "outputPath",
  "sharing",
  "tags",
  "metadata",
  "writeLatestResults",
];
const LONGEST_LABEL = 50;

export function isPromptfooConfig(config: Entry): boolean {
  return (
    !config.at("dataset").isSet &&
    ["providers", "tests", "defaultTest", "redteam"].some((key) => config.at(key).isSet)
  );
}

function addColumns(rows: RowBuilder, values: Vars[], prefix = ""): void {
  for (const name of new Set(values.flatMap((some) => Object.keys(some))))
    rows.add(
      prefix + name,
      values.map((some) => (Object.hasOwn(some, name) ? asText(some[name]) : "")),
    );
}

function repeatsOf(reader: Reader, options: Entry): Promise<Array<number | undefined>> {
  reader.allowKeys(
    options,
    ["repeat"],
    ["maxConcurrency", "showProgressBar", "cache", "delay", "timeoutMs", "maxEvalTimeMs"],
  );
  return reader.attempt(options.at("repeat"), () => {
    const { value, isSet } = options.at("repeat");
    if (!isSet) return undefined;
    if (typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= LIMITS.runRepeats)
      return value;
    throw new Error(`A row can be repeated up to ${LIMITS.runRepeats} times.`);
  });
}

/** Code gets the row's values as its variables, unless those would differ in a type, or hold one that the test lacks. */
function cellOf({ row, vars }: Test & Expectations, variableCount: number): string {
  const values = Object.values(vars);
  const differ = values.length < variableCount || values.some((value) => typeof value !== "string");
  if (differ && leavesOf(row.assert).some(isCode)) return stringifyJson({ ...row, vars });
  return stringifyJson(row.threshold === undefined ? row.assert : row);
}

export async function importPromptfoo(name: string, config: Entry, around: Surroundings): Promise<Suite> {
  const reader = new Reader(around);
  reader.allowKeys(config, KEYS, HARMLESS_KEYS);
  const [repeats] = await repeatsOf(reader, config.at("evaluateOptions"));
  const providers = config.at(config.at("providers").isSet ? "providers" : "targets");
  const models = await readProviders(reader, providers);

  const tests: Array<Test & Expectations> = [];
  for (const test of await readTests(reader, config))
    for (const expectations of await reader.attempt(test.entry, () => readExpectations(reader, test)))
      tests.push({ ...test, ...expectations });
  const rows = new RowBuilder(tests.length);
  addColumns(
    rows,
    tests.map(({ vars }) => vars),
  );
  const variableCount = rows.columns.length;
  const prompts = tests.length > 0 ? await readPrompts(reader, config.at("prompts"), tests, rows) : [];

  addColumns(
    rows,
    tests.map(({ description }) => (description ? { description } : {})),
  );
  addColumns(
    rows,
    tests.map(({ metadata }) => metadata),
    "metadata_",
  );
  const judges = rubricEvaluators(
    tests.map(({ rubrics }) => rubrics),
    rows,
  );
  const column = rows.add(
    "assert",
    tests.map((test) => cellOf(test, variableCount)),
  );
  if (providers.isSet && models.length === 0)
    reader.notes.add("No provider is left, so the prompts run on the default model.");
  const unchecked = tests.filter(({ row, rubrics }) => row.assert.length + rubrics.length === 0).length;
  if (unchecked > 0)
    reader.notes.add(
      `Any output passes ${unchecked} of the ${tests.length} tests, which have no assertion. In a table, assertions go in a column named __expected.`,
    );
  const distinct = distinctNames();
  return {
    name: truncate(config.at("description").text?.trim() || name, 200),
    prompts: prompts.map(({ label, messages }) => ({
      label: distinct(truncate(label, LONGEST_LABEL)),
      messages,
    })),
    models,
    evaluators: [{ name: "Assertions", type: "assertions", expected_column: column }, ...judges],
    table: rows.toTable(),
    jsonColumns: [column],
    repeats,
    // promptfoo fails when any test does.
    minScore: 1,
    problems: [...reader.problems],
    notes: [...reader.notes],
  };
}
