import { formatCount } from "@domain/format.ts";
import type { ApiSchema } from "@/data/api-document.ts";

export type NamedSchemas = Record<string, ApiSchema>;

export interface Field {
  key: string;
  name: string;
  type: string;
  required: boolean;
  notes: string;
  children?: Field[];
}

/** Also ends a schema that refers to itself. */
const DEEPEST = 6;

/** Follows a reference and merges `allOf`. */
function resolve({ $ref, allOf = [], ...own }: ApiSchema, named: NamedSchemas): ApiSchema {
  const target = $ref ? named[$ref.slice($ref.lastIndexOf("/") + 1)] : undefined;
  const parts = [...(target ? [target] : []), ...allOf].map((part) => resolve(part, named));
  return parts.reduceRight(
    (merged, part) => ({
      ...part,
      ...merged,
      properties: { ...part.properties, ...merged.properties },
      required: [...(part.required ?? []), ...(merged.required ?? [])],
    }),
    own,
  );
}

export function typeOf(given: ApiSchema, named: NamedSchemas, depth = 0): string {
  if (depth > DEEPEST) return "any";
  const schema = resolve(given, named);
  const inner = (part: ApiSchema = {}): string => typeOf(part, named, depth + 1);
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return [...new Set(choices.map((choice) => inner(choice)))].join(" | ");

  const { additionalProperties: rest, format, items, type = "any" } = schema;
  const spell = (name: string): string => {
    if (name === "array") return `array<${inner(items)}>`;
    if (name === "object" && typeof rest === "object") return `map<${inner(rest)}>`;
    return name === "string" && format ? format : name;
  };
  return [type].flat().map(spell).join(" | ");
}

function notesOf({ description, minimum, maximum, maxLength, maxItems, ...schema }: ApiSchema): string {
  const figure = (value: number): string => formatCount(value);
  return [
    description,
    minimum !== undefined && maximum !== undefined && `${figure(minimum)} to ${figure(maximum)}`,
    maxLength !== undefined && `Up to ${figure(maxLength)} characters`,
    maxItems !== undefined && `Up to ${figure(maxItems)} items`,
    schema.default !== undefined && `Default: ${JSON.stringify(schema.default)}`,
  ]
    .filter(Boolean)
    .join(". ");
}

/** The fields of an object, of a list's items, or of every choice in a union. */
export function fieldsOf(given: ApiSchema, named: NamedSchemas, path: string[] = []): Field[] {
  if (path.length > 2 * DEEPEST) return [];
  const schema = resolve(given, named);
  const inside = schema.items ? [schema.items] : (schema.anyOf ?? schema.oneOf);
  if (inside) {
    const fields = inside.flatMap((part, index) => fieldsOf(part, named, [...path, String(index)]));
    const isFirst = (field: Field, at: number): boolean =>
      fields.findIndex(({ name, type }) => name === field.name && type === field.type) === at;
    return fields.filter(isFirst);
  }
  return Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const children = fieldsOf(property, named, [...path, name]);
    return {
      key: [...path, name].join("."),
      name,
      type: typeOf(property, named),
      required: schema.required?.includes(name) ?? false,
      notes: notesOf(resolve(property, named)),
      ...(children.length > 0 && { children }),
    };
  });
}
