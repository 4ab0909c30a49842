import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { SchemaError } from "../../supabase/local/sandbox/json-schema.ts";
import { seededRandom } from "../../supabase/functions/_shared/domain/random.ts";
import { schemaValue } from "../../supabase/local/sandbox/schema-value.ts";
import { createWriter } from "../../supabase/local/sandbox/writer.ts";

function samples(schema, count = 100) {
  return Array.from({ length: count }, (_, seed) => {
    const random = seededRandom(String(seed));
    return schemaValue(schema, random, createWriter(["refund", "𠮷野家", "delivery fee"], random));
  });
}

const object = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const FORMATS = "date-time date time duration email hostname uri ipv4 ipv6 uuid".split(" ");
const expression = { $ref: "#/$defs/expression" };

test.each(
  Object.entries({
    "every type": object(
      Object.fromEntries(
        ["string", "number", "integer", "boolean", "null", "array", "object"].map((type) => [type, { type }]),
      ),
    ),
    "enums and constants": object({ a: { enum: ["x", 2, null] }, b: { const: false }, c: { const: null } }),
    "closed bounds": object({
      a: { type: "integer", minimum: 1, maximum: 5 },
      b: { minimum: -3.5, maximum: -3.5 },
    }),
    "one bound": object({
      a: { type: "integer", minimum: 1900 },
      b: { type: "number", exclusiveMaximum: -40 },
    }),
    "open bounds": object({
      a: { type: "integer", exclusiveMinimum: 0, exclusiveMaximum: 2 },
      b: { type: "number", exclusiveMinimum: 0.001, exclusiveMaximum: 0.002 },
    }),
    multiples: object({
      a: { type: "integer", multipleOf: 25, minimum: 1 },
      b: { type: "number", multipleOf: 0.5 },
    }),
    "string lengths": object({
      a: { type: "string", maxLength: 2 },
      b: { type: "string", minLength: 300, maxLength: 301 },
    }),
    formats: object(Object.fromEntries(FORMATS.map((format) => [format, { type: "string", format }]))),
    "a pattern with an example": { type: "string", pattern: "^[A-Z]{3}$", examples: ["EUR"] },
    "array lengths": object({
      a: { type: "array", items: { const: 1 }, minItems: 7, maxItems: 7 },
      b: { type: "array", maxItems: 0 },
    }),
    "unique items": { type: "array", items: { enum: [1, 2, 3] }, minItems: 3, uniqueItems: true },
    tuples: { type: "array", prefixItems: [{ type: "integer" }, { type: "string" }], items: false },
    unions: object({
      a: { type: ["integer", "null"], minimum: 3 },
      b: { anyOf: [object({ x: true }), { type: "boolean" }] },
    }),
    intersections: {
      $defs: { named: { properties: { name: { type: "string" } }, required: ["name"] } },
      allOf: [{ $ref: "#/$defs/named" }, { properties: { age: { type: "integer" } }, required: ["age"] }],
    },
    "a tree": object({ name: { type: "string" }, children: { type: "array", items: { $ref: "#" } } }),
    "a linked list": object({ next: { anyOf: [{ $ref: "#" }, { type: "null" }] } }),
    "recursion through a union": {
      ...object({ expression }),
      $defs: {
        expression: { anyOf: [object({ left: expression, right: expression }), { type: "integer" }] },
      },
    },
    "ten levels": Array.from({ length: 10 }).reduce((inner) => object({ inner }), { type: "string" }),
    "an escaped reference": { ...object({ a: { $ref: "#/$defs/a~1b" } }), $defs: { "a/b": { const: 1 } } },
  }),
)("a value fits %s", (_name, schema) => {
  const validator = new Validator(structuredClone(schema), "2020-12");
  expect(samples(schema).filter((value) => !validator.validate(value).valid)).toEqual([]);
});

test.each([{ type: "number" }, { type: "number", minimum: 0, maximum: 1 }])(
  "%j spreads over 0 to 1, mostly in the upper half",
  (schema) => {
    const values = samples(schema, 1000);
    expect(values.filter((value) => value < 0 || value > 1)).toEqual([]);
    expect(values.filter((value) => value >= 0.5).length).toBeGreaterThan(800);
    expect(values.filter((value) => value < 0.5).length).toBeGreaterThan(50);
    expect(new Set(values).size).toBeGreaterThan(50);
  },
);

test("a string is a sentence about the request, even where null would do", () => {
  for (const value of samples({ type: ["string", "null"] })) {
    expect(value).toMatch(/^[A-Z].*“(refund|𠮷野家|delivery fee)”.*\.$/);
  }
});

test("a property may be called __proto__", () => {
  const [value] = samples(JSON.parse('{"properties": {"__proto__": {"const": 1}}}'), 1);
  expect(JSON.stringify(value)).toBe('{"__proto__":1}');
});

test.each([
  [object({ self: { $ref: "#" } }), /contains itself/],
  [{ allOf: [{ $ref: "#" }] }, /too large/],
  [{ $ref: "other.json" }, /points to nothing/],
  [{ type: "array", minItems: 1e9 }, /too large/],
  [{ type: "string", minLength: 1e9 }, /minLength/],
  [{ type: "integer", minimum: 0.2, maximum: 0.8 }, /no number/],
  [{ type: "text" }, /not a JSON type/],
  [{ enum: [] }, /"enum" is not valid/],
])("%j is refused with its cause", (schema, cause) => {
  expect(() => samples(schema, 1)).toThrow(SchemaError);
  expect(() => samples(schema, 1)).toThrow(cause);
});
