type Schema = Record<string, unknown>;

const LIMITS = { properties: 5000, levels: 10, enumValues: 1000, characters: 120_000 };
const TYPES = new Set(["object", "array", "string", "number", "integer", "boolean", "null"]);
const REFUSED_KEYWORDS =
  `allOf oneOf not if then else patternProperties propertyNames uniqueItems contains prefixItems
  minProperties maxProperties dependencies dependentRequired dependentSchemas`.split(/\s+/);

interface Visit {
  schema: unknown;
  path: string;
  /** How many objects enclose it. */
  level: number;
}

function isSchema(value: unknown): value is Schema {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function typesOf(schema: Schema): unknown[] {
  return [schema.type ?? []].flat();
}

function namesIn(value: unknown): string[] {
  return Object.keys(value ?? {});
}

function* everySchema(visit: Visit): Generator<Visit> {
  yield visit;
  const { schema, path, level } = visit;
  if (!isSchema(schema)) return;
  const levels = { properties: level + 1, anyOf: level, $defs: 0, definitions: 0 };
  for (const [keyword, childLevel] of Object.entries(levels)) {
    for (const [key, child] of Object.entries(schema[keyword] ?? {})) {
      const step = key.replaceAll("~", "~0").replaceAll("/", "~1");
      yield* everySchema({ schema: child, path: `${path}/${keyword}/${step}`, level: childLevel });
    }
  }
  if ("items" in schema) yield* everySchema({ schema: schema.items, path: `${path}/items`, level });
}

function objectProblem(schema: Schema, level: number): string | undefined {
  if (level >= LIMITS.levels) return `objects may be nested ${LIMITS.levels} levels deep at most`;
  if (schema.additionalProperties !== false)
    return "'additionalProperties' is required to be supplied and to be false";
  const names = new Set(namesIn(schema.properties));
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const missing = [...names].find((name) => !required.has(name));
  if (missing !== undefined) return `'required' must include every key in properties. Missing '${missing}'`;
  const extra = [...required].find((name) => !names.has(name));
  return extra === undefined ? undefined : `'required' names '${extra}', which is not in properties`;
}

function ownProblem({ schema, level }: Visit, paths: Set<string>): string | undefined {
  if (!isSchema(schema)) return "a schema must be an object";
  const refused = REFUSED_KEYWORDS.find((keyword) => keyword in schema);
  if (refused) return `'${refused}' is not permitted`;
  if ("$ref" in schema) {
    return paths.has(String(schema.$ref))
      ? undefined
      : `reference '${schema.$ref}' is not a definition in this schema`;
  }
  const types = typesOf(schema);
  if (types.length === 0 && !("anyOf" in schema || "enum" in schema || "const" in schema)) {
    return "schema must have a 'type' key";
  }
  const unknownType = types.find((type) => !TYPES.has(type));
  if (unknownType !== undefined) return `'${unknownType}' is not a valid type`;
  if (types.includes("array") && !("items" in schema)) return "array schema missing items";
  return types.includes("object") ? objectProblem(schema, level) : undefined;
}

function sizeProblem(schemas: Schema[]): string | undefined {
  const properties = schemas.flatMap((schema) => namesIn(schema.properties));
  const definitions = schemas.flatMap((schema) => [...namesIn(schema.$defs), ...namesIn(schema.definitions)]);
  const enumValues = schemas.flatMap((schema) => schema.enum ?? []);
  const constants = schemas.flatMap((schema) => schema.const ?? []);
  const characters = [properties, definitions, enumValues, constants].flat().join("").length;
  if (properties.length > LIMITS.properties) return `it may have ${LIMITS.properties} properties at most`;
  if (enumValues.length > LIMITS.enumValues) return `it may have ${LIMITS.enumValues} enum values at most`;
  if (characters > LIMITS.characters)
    return `its names and values may total ${LIMITS.characters} characters at most`;
  return undefined;
}

/** Why OpenAI would refuse this schema with `strict: true`, if it would. */
export function strictSchemaProblem(root: Schema): string | undefined {
  if (root.type !== "object" || "anyOf" in root)
    return `the root must be of 'type: "object"', without 'anyOf'`;
  const visits = [...everySchema({ schema: root, path: "#", level: 0 })];
  const paths = new Set(visits.map((visit) => visit.path));
  for (const visit of visits) {
    const problem = ownProblem(visit, paths);
    if (problem) return `at ${visit.path}, ${problem}`;
  }
  return sizeProblem(visits.map((visit) => visit.schema).filter(isSchema));
}
