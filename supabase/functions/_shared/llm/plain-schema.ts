import { isJsonObject, orderedObject, stringifyJson } from "../domain/exact-json.ts";
import { type JsonSchema, strictModeProblem } from "../domain/prompts/response-schema.ts";

const BOUNDS = [
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  ...["minLength", "maxLength", "minItems", "maxItems"],
];

function withBoundsInWords(node: JsonSchema): JsonSchema {
  const convert = (child: unknown): unknown => (isJsonObject(child) ? withBoundsInWords(child) : child);
  const plain = Object.fromEntries(Object.entries(node).filter(([keyword]) => !BOUNDS.includes(keyword)));
  const bounds = BOUNDS.filter((keyword) => keyword in node).map(
    (keyword) => `${keyword}: ${String(node[keyword])}`,
  );
  if (bounds.length > 0) plain.description = [node.description, `(${bounds.join(", ")})`].join(" ").trim();
  if (isJsonObject(node.properties)) {
    plain.properties = orderedObject(
      Object.entries(node.properties).map(([name, child]) => [name, convert(child)]),
    );
  }
  if (Array.isArray(node.anyOf)) plain.anyOf = node.anyOf.map(convert);
  if (node.items) plain.items = convert(node.items);
  return plain;
}

/**
 * The schema as Anthropic takes it: strict, and with its bounds moved into descriptions. Undefined when it is
 * not strict, or has references, which may recur.
 */
export function plainSchema(schema: JsonSchema): JsonSchema | undefined {
  const isPlain = strictModeProblem(schema) === undefined && !stringifyJson(schema).includes('"$ref":');
  return isPlain ? withBoundsInWords(schema) : undefined;
}
