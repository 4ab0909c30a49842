import {
  dereference,
  format,
  type OutputUnit,
  type Schema,
  schemaArrayKeyword,
  schemaKeyword,
  schemaMapKeyword,
  validate,
} from "@cfworker/json-schema";
import { z } from "zod";
import { isJsonObject, type JsonSchema, unwrapSchema } from "../response-schema.ts";
import { messageOf } from "../text.ts";
import { quote } from "./check.ts";
import { compilePattern } from "./pattern.ts";

type Formats = Record<string, (text: string) => boolean>;

const PATTERN_FORMAT = "pattern ";
// References can double the work at each level, so a small schema could otherwise run for years.
const MOST_REFERENCES = 20_000;

const typeName = z.enum(["object", "array", "string", "number", "integer", "boolean", "null"]);
/** The validator takes a slip in these for a rule, and would fail every output. */
const keywordsSchema = z.object({
  type: z.union([typeName, z.array(typeName)]).optional(),
  required: z.array(z.string()).optional(),
  enum: z.array(z.unknown()).optional(),
  pattern: z.string().optional(),
});

function subschemas(node: JsonSchema): unknown[] {
  return Object.entries(node).flatMap(([keyword, value]): unknown[] => {
    if (keyword in schemaKeyword || keyword in schemaArrayKeyword) return [value].flat();
    const isMap = keyword in schemaMapKeyword || keyword === "dependencies";
    return isMap && typeof value === "object" && value !== null ? Object.values(value) : [];
  });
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
  root: Schema;
  lookup: Record<string, Schema | boolean>;
  formats: Formats;
} {
  const value: unknown = JSON.parse(text);
  if (!isJsonObject(value)) throw new Error("It must be a JSON object.");
  const root = unwrapSchema(value);
  const lookup = dereference(root);
  const formats: Formats = {};
  const nodes = new Set<unknown>(Object.values(lookup));
  for (const node of nodes) if (isJsonObject(node)) for (const child of subschemas(node)) nodes.add(child);
  for (const node of [...nodes].filter(isJsonObject)) {
    const slip = keywordsSchema.safeParse(node).error?.issues[0]?.path[0];
    if (typeof slip === "string") throw new Error(`"${slip}" cannot be ${JSON.stringify(node[slip])}.`);
    if (typeof node.$ref === "string" && !(String(node.__absolute_ref__) in lookup)) {
      throw new Error(`${quote(node.$ref)} is not part of it.`);
    }
    makeLinear(node, formats);
  }
  return { root, lookup, formats };
}

/** The validator lists a fault from the outside in, and the innermost line says what is wrong. */
function describe(errors: OutputUnit[]): string {
  const fault = errors.find(({ keyword }) => keyword === "anyOf" || keyword === "oneOf") ?? errors.at(-1);
  if (!fault) return "";
  const message = fault.keyword === "false" ? "This is not allowed here." : fault.error;
  const place = fault.instanceLocation === "#" ? "" : `At ${decodeURI(fault.instanceLocation.slice(1))}: `;
  return place + message.replace(`format "${PATTERN_FORMAT}`, 'the pattern "');
}

/** Returns a function that says what is wrong with a value, or undefined. Throws if the schema is unusable. */
export function compileSchema(text: string): (value: unknown) => string | undefined {
  let schema: ReturnType<typeof readSchema>;
  try {
    schema = readSchema(text);
  } catch (error) {
    throw new Error(`The schema cannot be used. ${messageOf(error)}`, { cause: error });
  }
  return (value) => {
    let references = 0;
    const lookup = new Proxy(schema.lookup, {
      get(target, uri: string): Schema | boolean | undefined {
        if (++references > MOST_REFERENCES) throw new Error("The schema refers to itself too often.");
        return target[uri];
      },
    });
    Object.assign(format, schema.formats);
    try {
      const { valid, errors } = validate(value, schema.root, "2020-12", lookup);
      return valid ? undefined : describe(errors);
    } finally {
      for (const name of Object.keys(schema.formats)) Reflect.deleteProperty(format, name);
    }
  };
}
