import { format, type OutputUnit, validate } from "@cfworker/json-schema";
import { isJsonObject, parseJson } from "../../exact-json.ts";
import { type JsonSchema, unwrapSchema } from "../../prompts/response-schema.ts";
import { type Lookup, schemaNodes, targetOf } from "../../prompts/schema-nodes.ts";
import { schemaProblem } from "../../prompts/schema-problem.ts";
import { messageOf } from "../../text.ts";
import { quote } from "./check.ts";
import { compilePattern } from "./pattern.ts";
import { withStandIns } from "./stand-in-numbers.ts";

type Formats = Record<string, (text: string) => boolean>;

const PATTERN_FORMAT = "pattern ";
// References can double the work at each level, so a small schema could otherwise run for years.
const MOST_REFERENCES = 20_000;

const BOUNDS = { exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" };

/** Draft 4 makes a bound exclusive with `true`, which the validator would take for the bound 1. */
function moderniseBounds(node: JsonSchema): void {
  for (const [exclusive, bound] of Object.entries(BOUNDS)) {
    if (node[exclusive] === true && bound in node) node[exclusive] = node[bound];
    else if (typeof node[exclusive] === "boolean") Reflect.deleteProperty(node, exclusive);
  }
}

/** The validator would give `pattern` to a backtracking engine, so each one becomes a format that RE2 tests. */
function makeLinear(node: JsonSchema, formats: Formats): void {
  if ("patternProperties" in node) throw new Error('"patternProperties" is not supported.');
  // The validator's own test for "url" backtracks too.
  if (node.format === "url") node.format = "uri";
  if (typeof node.pattern !== "string") return;
  const compiled = compilePattern(node.pattern);
  const name = PATTERN_FORMAT + node.pattern;
  formats[name] = (text) => compiled.test(text);
  node.allOf = [...[node.allOf ?? []].flat(), { format: name }];
  delete node.pattern;
}

function readSchema(text: string): {
  root: JsonSchema;
  nodes: JsonSchema[];
  lookup: Lookup;
  formats: Formats;
} {
  const value = parseJson(text);
  if (!isJsonObject(value)) throw new Error("It must be a JSON object.");
  const root = unwrapSchema(value);
  const problem = schemaProblem(root);
  if (problem) throw new Error(problem);
  const { nodes, lookup } = schemaNodes(root);
  const formats: Formats = {};
  for (const node of nodes.keys()) {
    if (typeof node.$ref === "string" && targetOf(node, lookup) === undefined) {
      throw new Error(`${quote(node.$ref)} is not part of it.`);
    }
    moderniseBounds(node);
    makeLinear(node, formats);
  }
  return { root, nodes: [...nodes.keys()], lookup, formats };
}

/** The validator lists a fault from the outside in, and the innermost line says what is wrong. */
function describe(errors: OutputUnit[]): string {
  const fault = errors.find(({ keyword }) => keyword === "anyOf" || keyword === "oneOf") ?? errors.at(-1);
  if (!fault) return "";
  const message = fault.keyword === "false" ? "This is not allowed here." : fault.error;
  const place = fault.instanceLocation === "#" ? "" : `At ${decodeURI(fault.instanceLocation.slice(1))}: `;
  return place + message.replace(`format "${PATTERN_FORMAT}`, 'the pattern "');
}

/** Throws if the schema is unusable. */
export function compileSchema(text: string): ReturnType<typeof readSchema> {
  try {
    return readSchema(text);
  } catch (error) {
    throw new Error(`The schema cannot be used. ${messageOf(error)}`, { cause: error });
  }
}

/** What is wrong with the value, or undefined. It rewrites the compiled schema, which therefore serves once. */
export function faultIn(given: unknown, schema: ReturnType<typeof compileSchema>): string | undefined {
  const { value, restore } = withStandIns(schema.nodes, given);
  let references = 0;
  const lookup = new Proxy(schema.lookup, {
    get(target, uri: string): Lookup[string] | undefined {
      if (++references > MOST_REFERENCES) throw new Error("The schema refers to itself too often.");
      return target[uri];
    },
  });
  Object.assign(format, schema.formats);
  try {
    const { valid, errors } = validate(value, schema.root, "2020-12", lookup);
    return valid ? undefined : restore(describe(errors));
  } finally {
    for (const name of Object.keys(schema.formats)) Reflect.deleteProperty(format, name);
  }
}
