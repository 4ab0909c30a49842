import { mergeSchemas, readSchema, resolveReference, type Schema, SchemaError } from "./json-schema.ts";
import type { Random } from "../../functions/_shared/domain/random.ts";
import { numberValue, type Place, stringValue } from "./scalar-value.ts";
import type { Writer } from "./writer.ts";

/** From this depth on, only what the schema requires is written, so that recursion ends. */
const SPARSE_DEPTH = 4;
const MOST_STEPS = 20_000;
const MOST_NESTED_STEPS = 200;

interface Walk extends Place {
  root: unknown;
  random: Random;
  writer: Writer;
  budget: { steps: number };
  /** The depth, plus the references and branches that were followed on the way. */
  nestedSteps: number;
  /** References that cannot be entered again without going round in a circle. */
  openReferences: string[];
}

function inside(walk: Walk): Walk {
  const openReferences = walk.depth < SPARSE_DEPTH ? [] : walk.openReferences;
  return { ...walk, depth: walk.depth + 1, openReferences };
}

function objectValue(schema: Schema, walk: Walk): Record<string, unknown> {
  const properties = new Map(Object.entries(schema.properties ?? {}));
  const optional = walk.depth < SPARSE_DEPTH ? properties.keys() : [];
  const names = [...new Set([...optional, ...(schema.required ?? [])])];
  return Object.fromEntries(
    names
      .filter((name) => properties.get(name) !== false)
      .map((name) => [name, anyValue(readSchema(properties.get(name) ?? true), { ...inside(walk), name })]),
  );
}

function arrayValue(schema: Schema, walk: Walk): unknown[] {
  const { minItems = 0, maxItems = Infinity, prefixItems = [], items = true } = schema;
  const usual = walk.depth < SPARSE_DEPTH ? prefixItems.length || walk.random.integer(1, 3) : 0;
  const length = Math.min(maxItems, Math.max(minItems, usual));
  const values: unknown[] = [];
  const seen = new Set<string>();
  for (let tries = 0; values.length < length && (values.length < minItems || tries < 10); tries++) {
    const value = anyValue(readSchema(prefixItems[values.length] ?? items), inside(walk));
    const key = JSON.stringify(value);
    // A repeat is the last resort, for a list that must be longer than its items allow.
    const isNeeded = values.length < Math.max(minItems, prefixItems.length);
    const repeatAllowed =
      !schema.uniqueItems && isNeeded && (values.length < prefixItems.length || tries >= 2 * length);
    if (repeatAllowed || !seen.has(key)) values.push(value);
    seen.add(key);
  }
  return values;
}

function branchValue(common: Schema, branches: unknown[], walk: Walk): unknown {
  // Null says the least, so it is kept for when nothing else fits.
  const options = walk.random
    .shuffle(branches.map(readSchema))
    .sort((a, b) => Number(a.type === "null") - Number(b.type === "null"));
  if (walk.depth >= SPARSE_DEPTH) options.reverse();
  let failure: unknown;
  for (const option of options) {
    try {
      return anyValue(mergeSchemas(common, option), walk);
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      failure = error;
    }
  }
  throw failure;
}

function referencedValue(siblings: Schema, reference: string, walk: Walk): unknown {
  if (walk.openReferences.includes(reference))
    throw new SchemaError(`"${reference}" contains itself without end`);
  const target = readSchema(resolveReference(walk.root, reference));
  return anyValue(mergeSchemas(target, siblings), {
    ...walk,
    openReferences: [...walk.openReferences, reference],
  });
}

function impliedType(schema: Schema): string {
  if (schema.properties ?? schema.required) return "object";
  if (schema.items ?? schema.prefixItems) return "array";
  return (schema.minimum ?? schema.maximum) === undefined ? "string" : "number";
}

function typedValue(type: string, schema: Schema, walk: Walk): unknown {
  switch (type) {
    case "object":
      return objectValue(schema, walk);
    case "array":
      return arrayValue(schema, walk);
    case "string":
      return stringValue(schema, walk, walk.random, walk.writer);
    case "number":
    case "integer":
      return numberValue(schema, type === "integer", walk.random);
    case "boolean":
      return walk.random.fraction() < 0.7;
    case "null":
      return null;
    default:
      throw new SchemaError(`"${type}" is not a JSON type`);
  }
}

function anyValue(schema: Schema, outer: Walk): unknown {
  const walk = { ...outer, nestedSteps: outer.nestedSteps + 1 };
  if (walk.budget.steps-- <= 0 || walk.nestedSteps > MOST_NESTED_STEPS) {
    throw new SchemaError("it asks for too large a value");
  }
  if ("const" in schema) return schema.const;
  if (schema.enum) return walk.random.pick(schema.enum);

  const { $ref, ...besideReference } = schema;
  if ($ref !== undefined) return referencedValue(besideReference, $ref, walk);

  const { allOf = [], ...besideParts } = schema;
  if (allOf.length > 0) {
    const parts = allOf
      .map(readSchema)
      .map(({ $ref: reference, ...part }) =>
        reference === undefined
          ? part
          : mergeSchemas(readSchema(resolveReference(walk.root, reference)), part),
      );
    return anyValue(parts.reduce(mergeSchemas, besideParts), walk);
  }

  const { anyOf, oneOf, ...besideBranches } = schema;
  const branches = anyOf ?? oneOf;
  if (branches) return branchValue(besideBranches, branches, walk);

  const type = schema.type ?? impliedType(schema);
  if (typeof type === "string") return typedValue(type, schema, walk);
  return branchValue(
    schema,
    type.map((name) => ({ type: name })),
    walk,
  );
}

/** A value that fits a JSON schema. Throws a SchemaError when there is none of a reasonable size. */
export function schemaValue(root: unknown, random: Random, writer: Writer): unknown {
  const budget = { steps: MOST_STEPS };
  return anyValue(readSchema(root), {
    root,
    random,
    writer,
    budget,
    name: "",
    depth: 0,
    nestedSteps: 0,
    openReferences: [],
  });
}
