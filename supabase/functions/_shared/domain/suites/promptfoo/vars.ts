import { stringifyJson } from "../../exact-json.ts";
import { checkRowCount } from "../../files/bounds.ts";
import { extensionOf } from "../suite.ts";
import { FILE, type Reader } from "./reader.ts";
import type { Vars } from "./render.ts";

const NOT_TEXT =
  /^(py|[cm]?[jt]s|pdf|png|jpe?g|gif|bmp|webp|svg|tiff?|avif|hei[cf]|mp[34]|m4a|wav|ogg|webm|mov|flac)$/;
const MOST_NESTING = 5;

function isReference(value: unknown): value is string {
  return typeof value === "string" && value.startsWith(FILE);
}

async function load(reader: Reader, value: unknown): Promise<unknown> {
  if (!isReference(value)) return typeof value === "string" ? value.replace(/\n$/, "") : value;
  if (NOT_TEXT.test(extensionOf(value)))
    throw new Error(`${value} is not a text, and only texts can be variables.`);
  if (/^ya?ml$/.test(extensionOf(value))) return stringifyJson((await reader.yaml(value)).value);
  return (await reader.text(value)).trim();
}

/** A list of texts stands for each of them in turn, and so does a pattern for the files that it finds. */
async function choicesOf(reader: Reader, value: unknown, expands: boolean): Promise<unknown[]> {
  const isList = expands && Array.isArray(value) && typeof value[0] === "string";
  const choices: unknown[] = isList
    ? value
    : isReference(value)
      ? (await reader.find(value)).map((path) => FILE + path)
      : [value];
  return Promise.all(choices.map((choice) => load(reader, choice)));
}

/** A value may name another variable. */
function withNested(reader: Reader, vars: Vars): Vars {
  function fill(value: unknown, depth: number): unknown {
    if (typeof value !== "string" || depth > MOST_NESTING) return value;
    if (/\{[%#]|\{\{[^}]*[|.]/.test(value))
      reader.notes.add(
        "A variable that holds Nunjucks tags or filters is sent as it is typed, where promptfoo would run them.",
      );
    return value.replace(/\{\{\s*(\w+)\s*\}\}/g, (typed, name: string) =>
      Object.hasOwn(vars, name) ? [fill(vars[name], depth + 1)].join() : typed,
    );
  }
  return Object.fromEntries(Object.entries(vars).map(([name, value]) => [name, fill(value, 1)]));
}

/** Every combination of a test's variables, with their files read. */
export async function expandVars(reader: Reader, vars: Vars, expands: boolean): Promise<Vars[]> {
  let combinations: Vars[] = [{}];
  for (const [name, value] of Object.entries(vars)) {
    const choices = await choicesOf(reader, value, expands);
    checkRowCount(combinations.length * choices.length);
    combinations = combinations.flatMap((chosen) => choices.map((choice) => ({ ...chosen, [name]: choice })));
  }
  return combinations.map((combination) => withNested(reader, combination));
}
