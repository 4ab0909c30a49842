import { isJsonObject } from "../../exact-json.ts";
import { checkRowCount } from "../../files/bounds.ts";
import { Entry, readYamlEntry } from "../entry.ts";
import { extensionOf } from "../suite.ts";
import { readCsvTests } from "./csv-tests.ts";
import { FILE, type Reader } from "./reader.ts";
import type { Vars } from "./render.ts";
import { expandVars } from "./vars.ts";

/** One test with one combination of its variables: a row. */
export interface Test {
  entry: Entry;
  vars: Vars;
  assertions: Entry[];
  threshold: unknown;
  description: string;
  metadata: Vars;
  prefix: string;
  suffix: string;
  /** The provider that judges its rubrics. */
  grader: Entry | undefined;
}

const TEST_KEYS = ["vars", "assert", "description", "threshold", "metadata", "options"];
const OPTION_KEYS = ["prefix", "suffix", "provider", "disableVarExpansion", "disableDefaultAsserts"];

async function testsInFile(reader: Reader, path: string): Promise<Entry[]> {
  const extension = extensionOf(path);
  if (["csv", "tsv", "xlsx"].includes(extension)) return readCsvTests(reader, path);
  if (["yaml", "yml", "json"].includes(extension)) return reader.list(await reader.yaml(path));
  if (extension !== "jsonl")
    throw new Error(`Tests cannot be read from ${path}. Use YAML, JSON, JSON Lines, CSV or XLSX.`);
  return (await reader.text(path)).split(/\r?\n/).flatMap((line, index) => {
    const place = `${path}:${index + 1}`;
    return line.trim() ? [new Entry(readYamlEntry(place, line).value, () => place)] : [];
  });
}

async function testEntries(reader: Reader, tests: Entry): Promise<Entry[]> {
  const found: Entry[][] = [];
  for (const item of tests.items) {
    const read = await reader.attempt(item, async () => {
      if (item.text === undefined) return [await reader.resolve(item)];
      if (/^\w+:\/\//.test(item.text) && !item.text.startsWith(FILE))
        throw new Error("Tests can come only from files. Download them first.");
      return (
        await Promise.all((await reader.find(item.text)).map((path) => testsInFile(reader, path)))
      ).flat();
    });
    found.push(read.flat());
  }
  return found.flat();
}

async function varsOf(reader: Reader, { value, items }: Entry): Promise<Vars> {
  if (isJsonObject(value)) return value;
  const files = await Promise.all(items.map(({ text }) => reader.yaml(text ?? "")));
  return Object.assign({}, ...files.map((file) => file.value)) as Vars;
}

/** `layers` are the default test, a scenario's part if there is one, and the test. A later one wins. */
async function testsOf(reader: Reader, entry: Entry, layers: Entry[]): Promise<Test[]> {
  if (!isJsonObject(entry.value)) throw new Error("A test must have named parts, such as vars and assert.");
  for (const layer of layers) {
    reader.allowKeys(layer, TEST_KEYS);
    reader.allowKeys(layer.at("options"), OPTION_KEYS, ["runSerially"]);
  }
  const setting = (...path: string[]): Entry | undefined =>
    layers.map((layer) => layer.at(...path)).findLast(({ isSet }) => isSet);
  const asserting = entry.at("options", "disableDefaultAsserts").value === true ? layers.slice(1) : layers;
  const vars = Object.assign(
    {},
    ...(await Promise.all(layers.map((layer) => varsOf(reader, layer.at("vars"))))),
  ) as Vars;
  const test = {
    entry,
    assertions: (await Promise.all(asserting.map((layer) => reader.list(layer.at("assert"))))).flat(),
    threshold: setting("threshold")?.value,
    description: setting("description")?.text ?? "",
    metadata: Object.assign({}, ...layers.map((layer) => layer.at("metadata").value)) as Vars,
    prefix: setting("options", "prefix")?.text ?? "",
    suffix: setting("options", "suffix")?.text ?? "",
    grader: setting("options", "provider"),
  };
  const combinations = await expandVars(
    reader,
    vars,
    setting("options", "disableVarExpansion")?.value !== true,
  );
  return combinations.map((combination) => ({ ...test, vars: combination }));
}

async function scenarioLayers(reader: Reader, scenario: Entry): Promise<Entry[][]> {
  reader.allowKeys(scenario, ["config", "tests"], ["description"]);
  const tests = await testEntries(reader, scenario.at("tests"));
  return (await reader.list(scenario.at("config"))).flatMap((part) =>
    scenario.at("tests").isSet ? tests.map((test) => [part, test]) : [[part]],
  );
}

export async function readTests(reader: Reader, config: Entry): Promise<Test[]> {
  const defaults = config.at("defaultTest");
  const [defaultTest = new Entry({}, () => defaults.place)] = await reader.attempt(defaults, () =>
    reader.resolve(defaults),
  );
  const stacks = (await testEntries(reader, config.at("tests"))).map((test) => [test]);
  for (const scenario of await reader.list(config.at("scenarios")))
    stacks.push(...(await scenarioLayers(reader, scenario)));
  if (config.at("tests").items.length === 0 && !config.at("scenarios").isSet)
    stacks.push([new Entry({}, () => config.place)]);

  const tests: Test[] = [];
  for (const layers of stacks) {
    const entry = layers.at(-1) ?? config;
    for (const test of (
      await reader.attempt(entry, () => testsOf(reader, entry, [defaultTest, ...layers]))
    ).flat())
      checkRowCount(tests.push(test));
  }
  return tests;
}
