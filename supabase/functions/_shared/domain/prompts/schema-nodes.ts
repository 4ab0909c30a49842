import {
  dereference,
  type Schema,
  schemaArrayKeyword,
  schemaKeyword,
  schemaMapKeyword,
} from "@cfworker/json-schema";
import { isJsonObject } from "../exact-json.ts";
import type { JsonSchema } from "./response-schema.ts";

export type Lookup = Record<string, Schema | boolean>;

function subschemas(node: JsonSchema, path: string): Array<[unknown, string]> {
  return Object.entries(node).flatMap(([keyword, value]): Array<[unknown, string]> => {
    const isMap = Object.hasOwn(schemaMapKeyword, keyword) || keyword === "dependencies";
    const isList = Object.hasOwn(schemaArrayKeyword, keyword);
    if ((isMap && isJsonObject(value)) || (isList && Array.isArray(value))) {
      return Object.entries(value).map(([name, child]) => [child, `${path}/${keyword}/${name}`]);
    }
    return Object.hasOwn(schemaKeyword, keyword) ? [[value, `${path}/${keyword}`]] : [];
  });
}

/** What a node's `$ref` points to, once `schemaNodes` has seen it. */
export function targetOf(node: JsonSchema, lookup: Lookup): unknown {
  return typeof node.$ref === "string" ? lookup[String(node.__absolute_ref__)] : undefined;
}

/** Every part of a schema that is itself a schema, with its path, and what its references can point to. */
export function schemaNodes(root: JsonSchema): { nodes: Map<JsonSchema, string>; lookup: Lookup } {
  const lookup = dereference(root);
  const nodes = new Map([[root, ""]]);
  for (const [node, path] of nodes) {
    const referred: [unknown, string] = [targetOf(node, lookup), String(node.$ref).replace(/^#/, "")];
    const recursive: [unknown, string] = [lookup[String(node.__absolute_recursive_ref__)], path];
    for (const [child, place] of [...subschemas(node, path), referred, recursive]) {
      if (isJsonObject(child) && !nodes.has(child)) nodes.set(child, place);
    }
  }
  return { nodes, lookup };
}
