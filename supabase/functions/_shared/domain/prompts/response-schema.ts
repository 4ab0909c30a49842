import { isJsonObject, parseJson } from "../exact-json.ts";

export type JsonSchema = Record<string, unknown>;

const REFUSED_KEYWORDS = [
  ...["allOf", "oneOf", "not", "if", "then", "else", "patternProperties", "propertyNames", "uniqueItems"],
  ...["contains", "prefixItems", "minProperties", "maxProperties", "dependentRequired", "dependentSchemas"],
];
const STRICT_LIMITS = { depth: 10, properties: 5000, enumValues: 1000, characters: 120_000 };

export function readResponseSchema(
  text: string,
): { ok: true; schema: JsonSchema } | { ok: false; problem: string } {
  let value: unknown;
  try {
    value = parseJson(text);
  } catch (error) {
    return { ok: false, problem: error instanceof Error ? error.message : "Invalid JSON" };
  }
  const schema = isJsonObject(value) ? unwrapSchema(value) : value;
  if (!isJsonObject(schema) || schema.type !== "object") {
    return { ok: false, problem: 'A response schema needs "type": "object" at its root.' };
  }
  return { ok: true, schema };
}

/** People paste OpenAI's whole `{name, schema}` object as often as the schema inside it. */
export function unwrapSchema(value: JsonSchema): JsonSchema {
  return !("type" in value) && isJsonObject(value.schema) ? value.schema : value;
}

function entriesOf(value: unknown): Array<[string, unknown]> {
  return isJsonObject(value) || Array.isArray(value) ? Object.entries(value) : [];
}

function hasType(node: JsonSchema, type: string): boolean {
  return [node.type].flat().includes(type);
}

function nodeProblem(node: JsonSchema): string | undefined {
  const refused = REFUSED_KEYWORDS.find((keyword) => keyword in node);
  if (refused) return `uses "${refused}"`;
  if (typeof node.$ref === "string" && !node.$ref.startsWith("#")) return "refers to an outside schema";
  if (!["type", "anyOf", "$ref"].some((keyword) => keyword in node)) return "has no type";
  if (hasType(node, "array") && !isJsonObject(node.items)) return 'has no "items"';
  if (!hasType(node, "object")) return undefined;
  if (node.additionalProperties !== false) return 'lacks "additionalProperties": false';
  const required: unknown[] = Array.isArray(node.required) ? node.required : [];
  const optional = entriesOf(node.properties).find(([name]) => !required.includes(name));
  return optional && `does not require "${optional[0]}"`;
}

/** Why OpenAI's strict mode would refuse this schema; undefined when it would not. */
export function strictModeProblem(root: JsonSchema): string | undefined {
  if ("anyOf" in root) return 'The root uses "anyOf".';
  const totals = { properties: 0, enumValues: 0, characters: 0 };
  const pending = [{ node: root as unknown, path: "The root", depth: 1 }];
  for (const { node, path, depth } of pending) {
    if (!isJsonObject(node)) return `${path} is not a schema.`;
    const problem = nodeProblem(node);
    if (problem) return `${path} ${problem}.`;
    if (depth > STRICT_LIMITS.depth) return `${path} is nested more than ${STRICT_LIMITS.depth} levels deep.`;

    const named = [node.properties, node.$defs, node.definitions].flatMap(entriesOf);
    const constants = [...entriesOf(node.enum).map(([, value]) => value), node.const];
    totals.properties += entriesOf(node.properties).length;
    totals.enumValues += entriesOf(node.enum).length;
    totals.characters += [
      ...named.map(([name]) => name),
      ...constants.filter((value) => typeof value === "string"),
    ].join("").length;
    for (const [name, child] of named) pending.push({ node: child, path: `"${name}"`, depth: depth + 1 });
    for (const [, child] of entriesOf(node.anyOf)) pending.push({ node: child, path, depth });
    if (node.items) pending.push({ node: node.items, path, depth: depth + 1 });
  }
  const passed = (["properties", "enumValues", "characters"] as const).some(
    (name) => totals[name] > STRICT_LIMITS[name],
  );
  return passed ? "It has too many properties or enum values." : undefined;
}
