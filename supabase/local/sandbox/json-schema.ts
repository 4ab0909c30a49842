import { z } from "zod";
import { isExactNumber } from "../../functions/_shared/domain/exact-json.ts";

/** A schema that the sandbox cannot read, or cannot find a value for. */
export class SchemaError extends Error {}

// z.record would drop a property that is called "__proto__".
const subschemas = z.custom<Record<string, unknown>>((value) => typeof value === "object" && value !== null);

const bound = z.preprocess((value) => (isExactNumber(value) ? value.toJSON() : value), z.number());

const keywords = z.object({
  $ref: z.string().optional(),
  type: z.union([z.string(), z.array(z.string()).min(1)]).optional(),
  const: z.unknown().optional(),
  enum: z.array(z.unknown()).min(1).optional(),
  examples: z.array(z.unknown()).optional(),
  allOf: z.array(z.unknown()).optional(),
  anyOf: z.array(z.unknown()).min(1).optional(),
  oneOf: z.array(z.unknown()).min(1).optional(),
  properties: subschemas.optional(),
  required: z.array(z.string()).optional(),
  items: z.unknown().optional(),
  prefixItems: z.array(z.unknown()).optional(),
  minItems: z.number().optional(),
  maxItems: z.number().optional(),
  uniqueItems: z.boolean().optional(),
  minimum: bound.optional(),
  maximum: bound.optional(),
  exclusiveMinimum: bound.optional(),
  exclusiveMaximum: bound.optional(),
  multipleOf: z.number().positive().optional(),
  minLength: z.number().optional(),
  maxLength: z.number().optional(),
  format: z.string().optional(),
  pattern: z.string().optional(),
});

/** One level of a JSON schema. Its subschemas are read when they are reached. */
export type Schema = z.infer<typeof keywords>;

export function readSchema(source: unknown): Schema {
  const result = keywords.safeParse(source === true ? {} : source);
  if (result.success) return result.data;
  const keyword = result.error.issues[0]?.path[0];
  throw new SchemaError(keyword ? `"${String(keyword)}" is not valid` : "a schema must be an object");
}

export function resolveReference(root: unknown, reference: string): unknown {
  const [start, ...steps] = reference.split("/");
  let target = start === "#" ? root : undefined;
  for (const step of steps) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    target = Object.entries(target ?? {}).find(([name]) => name === key || encodeURI(name) === key)?.[1];
  }
  if (target === undefined) throw new SchemaError(`"${reference}" points to nothing in this schema`);
  return target;
}

/** Lays one schema over another, keeping the properties of both. */
export function mergeSchemas(base: Schema, extra: Schema): Schema {
  const merged = { ...base, ...extra };
  if (base.properties && extra.properties) merged.properties = { ...base.properties, ...extra.properties };
  if (base.required && extra.required) merged.required = [...base.required, ...extra.required];
  return merged;
}
