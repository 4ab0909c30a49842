import { dereference, type Schema, validate } from "@cfworker/json-schema";
import { jsonSchema as DRAFT_7 } from "@json-schema-tools/meta-schema";
import { compilePattern } from "../evaluators/checks/pattern.ts";
import { isJsonObject, stringifyJson } from "../exact-json.ts";
import { type JsonSchema, readResponseSchema } from "./response-schema.ts";
import { type Lookup, schemaNodes, targetOf } from "./schema-nodes.ts";
import { messageOf, truncate } from "../text.ts";

// The package's types leave out the meta-schema itself.
declare module "@json-schema-tools/meta-schema" {
  export const jsonSchema: unknown;
}

/** Keywords of later drafts, each with one of draft 7 that takes the same kind of value. */
const LATER_KEYWORDS = new Map([
  ["$defs", "definitions"],
  ["dependentSchemas", "properties"],
  ["dependentRequired", "dependencies"],
  ["prefixItems", "allOf"],
  ["unevaluatedItems", "not"],
  ["unevaluatedProperties", "not"],
  ["minContains", "maxItems"],
  ["maxContains", "maxItems"],
]);
/** These decide nothing, so a slip in one breaks nothing. */
const NOTES = new Set(["title", "description", "examples", "$comment", "readOnly", "writeOnly"]);
const LONGEST_VALUE = 60;

// A name that is listed twice is harmless, and so is a reference that is no strict URI.
const META_SCHEMA = JSON.parse(JSON.stringify(DRAFT_7), (key, value: unknown) =>
  (key === "uniqueItems" || key === "format") && !isJsonObject(value) ? undefined : value,
) as Schema & { $id: string; definitions: { JSONSchemaObject: { properties: Lookup } } };
const KEYWORDS = new Map(Object.entries(META_SCHEMA.definitions.JSONSchemaObject.properties));
/** It does not descend: each node is judged apart, so that a fault can be named by its keyword and place. */
const SHALLOW: Lookup = { ...dereference(META_SCHEMA), [META_SCHEMA.$id]: { type: ["object", "boolean"] } };

function isAllowed(keyword: string, value: unknown): boolean {
  const rule = KEYWORDS.get(LATER_KEYWORDS.get(keyword) ?? keyword);
  const isDraft4Bound = /^exclusiveM(in|ax)imum$/.test(keyword) && typeof value === "boolean";
  return (
    rule === undefined || NOTES.has(keyword) || isDraft4Bound || validate(value, rule, "7", SHALLOW).valid
  );
}

function keywordProblem(node: JsonSchema): string | undefined {
  const [keyword, value] = Object.entries(node).find((entry) => !isAllowed(...entry)) ?? [];
  return keyword && `"${keyword}" cannot be ${truncate(JSON.stringify(value), LONGEST_VALUE)}.`;
}

function referenceProblem(node: JsonSchema, lookup: Lookup): string | undefined {
  if (typeof node.$ref !== "string") return undefined;
  const passed = new Set<unknown>();
  let target = targetOf(node, lookup);
  // What is at a web address cannot be known here.
  if (target === undefined && !/^https?:/.test(node.$ref)) return `"${node.$ref}" is not part of it.`;
  for (; isJsonObject(target) && !passed.has(target); target = targetOf(target, lookup)) passed.add(target);
  return passed.has(target) ? `"${node.$ref}" leads only back to itself.` : undefined;
}

/** Providers differ in their dialect, so a pattern is broken only when neither JavaScript nor RE2 reads it. */
function patternProblem({ pattern }: JsonSchema): string | undefined {
  if (typeof pattern !== "string") return undefined;
  try {
    new RegExp(pattern);
  } catch {
    try {
      compilePattern(pattern);
    } catch (error) {
      return messageOf(error);
    }
  }
  return undefined;
}

/** Why this is no JSON Schema, as a sentence. */
export function schemaProblem(schema: JsonSchema): string | undefined {
  try {
    // The validator marks what it reads, and knows only doubles.
    const { nodes, lookup } = schemaNodes(JSON.parse(stringifyJson(schema)) as JsonSchema);
    for (const [node, path] of nodes) {
      const problem = keywordProblem(node) ?? referenceProblem(node, lookup) ?? patternProblem(node);
      if (problem) return path === "" ? problem : `At ${path}: ${problem}`;
    }
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** `readResponseSchema`, and the meta-schema too: for when a schema is entered, or a run is about to start. */
export function vetResponseSchema(text: string): ReturnType<typeof readResponseSchema> {
  const read = readResponseSchema(text);
  const problem = read.ok ? schemaProblem(read.schema) : undefined;
  return problem === undefined ? read : { ok: false, problem };
}
