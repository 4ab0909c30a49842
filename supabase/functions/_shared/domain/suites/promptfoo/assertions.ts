import {
  type Assertion,
  baseType,
  isCode,
  type RowAssertions,
  SET,
} from "../../evaluators/assertions/assertion.ts";
import { RULES } from "../../evaluators/assertions/rules.ts";
import { ruleOf } from "../../evaluators/assertions/score-assertions.ts";
import { type Entry, readYamlEntry } from "../entry.ts";
import { extensionOf } from "../suite.ts";
import { splitAtCommas } from "./comma-list.ts";
import { modelOf } from "./providers.ts";
import { FILE, type Reader } from "./reader.ts";
import { isRubric, type Rubric, toRubric } from "./rubrics.ts";
import type { Test } from "./tests.ts";

export interface Expectations {
  row: RowAssertions;
  rubrics: Rubric[];
}

const KEYS = ["type", "value", "threshold", "weight", "metric", "config", "assert", "provider"];
const MORE_CONTEXT = /context(?:\??\.|\[["']|\.get\(["'])(prompt|provider\w*|logProbs|trace|test|metadata)\b/;
const NO_CODE = "It is code, which only the assay command runs. Use assay import for this suite.";

function numberAt(entry: Entry, key: string): number | undefined {
  const { value, isSet } = entry.at(key);
  if (!isSet) return undefined;
  if (typeof value !== "number" || !Number.isFinite(value) || (key === "weight" && value < 0))
    throw new Error(`Its ${key} must be a number, 0 or more.`);
  return value;
}

async function valueOf(reader: Reader, value: unknown, test: Test): Promise<unknown> {
  if (Array.isArray(value))
    return Promise.all(
      value.map((item: unknown) =>
        typeof item === "string" ? valueOf(reader, item, test) : Promise.resolve(item),
      ),
    );
  if (typeof value !== "string") return value;
  if (value.startsWith("package:")) throw new Error("A value cannot come from a package.");
  if (!value.startsWith(FILE)) return reader.render(value, test.vars);
  if (extensionOf(value) === "txt") return (await reader.text(value)).trim();
  if (/^(ya?ml|json)$/.test(extensionOf(value))) return (await reader.yaml(value)).value;
  throw new Error(`A value can come from a file of text, YAML or JSON, but not from ${value}.`);
}

async function codeOf(reader: Reader, value: unknown, test: Test): Promise<string> {
  const { pathToCode } = reader.around;
  if (!pathToCode) throw new Error(NO_CODE);
  const [, path, name = ""] = /^file:\/\/(.+\.(?:py|[cm]?[jt]s))(:[\w.]+)?$/.exec(String(value)) ?? [];
  const source = path ? await reader.text(path) : await valueOf(reader, value, test);
  if (typeof source !== "string" || source.trim() === "") throw new Error("Its value must be code.");
  const [, lacking] = MORE_CONTEXT.exec(source) ?? [];
  if (lacking)
    throw new Error(`It reads context.${lacking}, and code gets only context.vars and context.config here.`);
  return path ? FILE + pathToCode(path) + name : source;
}

/** A pattern that the server's engine cannot take runs as code on the user's machine. */
function asPattern(reader: Reader, assertion: Assertion): Assertion {
  try {
    ruleOf(assertion);
    return assertion;
  } catch (error) {
    if (!reader.around.pathToCode || typeof assertion.value !== "string" || assertion.value === "")
      throw error;
    const source = JSON.stringify(new RegExp(assertion.value).source);
    return {
      ...assertion,
      type: assertion.type.replace("regex", "javascript"),
      value: `new RegExp(${source}).test(output)`,
    };
  }
}

function asRule(reader: Reader, assertion: Assertion): Assertion {
  const type = baseType(assertion);
  const { value } = assertion;
  if (type === "regex") return asPattern(reader, assertion);
  if (type === "contains-json")
    reader.notes.add(
      "contains-json wants well-formed JSON here. promptfoo also takes an object that is cut off, or whose keys have no quotes.",
    );
  const rule = { ...assertion };
  if (typeof value === "string" && /-(any|all)$/.test(type)) rule.value = splitAtCommas(value);
  if (typeof value === "string" && type.endsWith("-json"))
    rule.value = readYamlEntry("Its schema", value).value ?? undefined;
  ruleOf(rule);
  return rule;
}

async function readAssertion(reader: Reader, entry: Entry, test: Test): Promise<Assertion> {
  const type = entry.at("type").text ?? "";
  const unknownKey = entry.keys.find((key) => !KEYS.includes(key));
  if (!(type === SET || isCode({ type }) || isRubric({ type }) || RULES.has(baseType({ type }))))
    throw new Error(`Assay has no assertion like "${type}".`);
  if (unknownKey) throw new Error(`Assay has nothing like an assertion's "${unknownKey}".`);
  const assertion = {
    type,
    threshold: numberAt(entry, "threshold"),
    weight: numberAt(entry, "weight"),
    metric: entry.at("metric").text,
  };
  if (assertion.metric)
    reader.notes.add("A metric names its assertion in a failed row's reason. It gets no average of its own.");

  if (type === SET) {
    const assert = await readAll(reader, await reader.list(entry.at("assert")), test, (member) => {
      if (isRubric(member)) throw new Error("A rubric cannot be part of an assert-set.");
      return [member];
    });
    if (assert.length === 0) throw new Error("The set has no assertion left.");
    return { ...assertion, assert };
  }
  const { value } = entry.at("value");
  if (isCode(assertion))
    return { ...assertion, value: await codeOf(reader, value, test), config: entry.at("config").value };
  const filled = { ...assertion, value: await valueOf(reader, value, test) };
  return isRubric(assertion) ? filled : asRule(reader, filled);
}

async function readAll(
  reader: Reader,
  entries: Entry[],
  test: Test,
  keep: (assertion: Assertion, entry: Entry) => Assertion[],
): Promise<Assertion[]> {
  const kept: Assertion[] = [];
  for (const entry of entries)
    kept.push(
      ...(
        await reader.attempt(entry, async () => keep(await readAssertion(reader, entry, test), entry))
      ).flat(),
    );
  return kept;
}

/** Throws when none of the test's assertions is left, since it could then only pass. */
export async function readExpectations(reader: Reader, test: Test): Promise<Expectations> {
  const { threshold } = test;
  if (threshold !== undefined && !Number.isFinite(threshold))
    throw new Error("Its threshold must be a number.");
  const rubrics: Rubric[] = [];
  const assert = await readAll(reader, test.assertions, test, (assertion, entry) => {
    if (!isRubric(assertion)) return [assertion];
    if (threshold !== undefined)
      throw new Error(
        "A rubric passes or fails by itself here, so it cannot count towards a test's threshold.",
      );
    const grader = entry.at("provider").isSet ? entry.at("provider") : test.grader;
    rubrics.push(toRubric(assertion, grader ? modelOf(grader) : {}));
    reader.notes.add(
      "Rubrics go to Assay's judge, with the default model unless the suite names one. Its prompt is not promptfoo's, so a close call may fall the other way.",
    );
    return [];
  });
  if (test.assertions.length > 0 && assert.length + rubrics.length === 0)
    throw new Error("This test has no assertion left.");
  return {
    row: { assert, threshold: threshold as number | undefined },
    rubrics,
  };
}
