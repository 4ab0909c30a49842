import { runCheck } from "@domain/evaluators/checks/run-check.ts";
import { evaluatorProblem } from "@domain/evaluators/evaluator.ts";
import { stringifyJson } from "@domain/exact-json.ts";
import { vetResponseSchema } from "@domain/prompts/schema-problem.ts";
import { expect, test } from "vitest";

const around = (field, more = {}) => JSON.stringify({ type: "object", properties: { a: field }, ...more });
const checkProblem = (schema) => evaluatorProblem({ type: "schema", options: { schema } });

test.each([
  [{ type: "strng" }, 'At /properties/a: "type" cannot be "strng".'],
  [{ type: ["string", "nul"] }, '"type" cannot be ["string","nul"].'],
  ["string", '"properties" cannot be {"a":"string"}.'],
  [{ items: "string" }, '"items" cannot be "string".'],
  [{ required: true }, '"required" cannot be true.'],
  [{ enum: "a,b" }, '"enum" cannot be "a,b".'],
  [{ minLength: -1 }, '"minLength" cannot be -1.'],
  [{ maximum: "ten" }, '"maximum" cannot be "ten".'],
  [{ anyOf: [] }, '"anyOf" cannot be [].'],
  [{ additionalProperties: "false" }, '"additionalProperties" cannot be "false".'],
  [{ prefixItems: [{ type: "int" }] }, 'At /properties/a/prefixItems/0: "type" cannot be "int".'],
  [{ $defs: { b: { type: "str" } } }, 'At /properties/a/$defs/b: "type" cannot be "str".'],
  [{ $ref: "#/properties/a/kept", kept: { type: "str" } }, 'At /properties/a/kept: "type" cannot be "str".'],
  [{ $ref: "#/$defs/gone" }, '"#/$defs/gone" is not part of it.'],
  [{ $ref: "Address" }, '"Address" is not part of it.'],
  [{ $ref: "#/properties/a" }, "leads only back to itself."],
  [{ pattern: "(" }, 'The pattern "(" cannot be used'],
])("%j is refused as a response schema and by the schema check", (field, problem) => {
  expect(vetResponseSchema(around(field)).problem).toContain(problem);
  expect(checkProblem(around(field))).toContain(problem);
});

test.each([
  [true],
  [{ $ref: "#" }],
  [{ $ref: "#/$defs/Größe[int]" }, { $defs: { "Größe[int]": {} } }],
  [
    { $ref: "#/definitions/b" },
    { $schema: "http://json-schema.org/draft-07/schema#", definitions: { b: {} } },
  ],
  [{ $ref: "#b" }, { $id: "https://example.test/reply", $defs: { b: { $anchor: "b" } } }],
  [{ items: [{ type: "string" }], additionalItems: false }],
  [{ type: "string", nullable: true, format: "postcode", "x-widget": { type: "slider" } }],
  [{ properties: { type: { type: "string" }, $ref: {}, constructor: {} }, default: { type: "cat" } }],
  [{ enum: ["a", "a"], description: null, examples: "a" }, { required: ["a", "a"] }],
  [{ pattern: String.raw`(?i)^\_[\w-]+$` }],
  [{ dependentRequired: { a: ["b"] }, dependencies: { a: ["b"], c: { required: ["d"] } } }],
])("%j is accepted by both", (field, more?) => {
  expect(vetResponseSchema(around(field, more)).problem).toBeUndefined();
  expect(checkProblem(around(field, more))).toBeUndefined();
});

test.each([{ pattern: "^(?!x)" }, { patternProperties: { "^a": {} } }, { $ref: "https://example.test/a" }])(
  "%j is left to the provider, though the check cannot run it",
  (field) => {
    expect(vetResponseSchema(around(field)).ok).toBe(true);
    expect(checkProblem(around(field))).toMatch(/cannot be used/);
  },
);

test("draft 4's exclusive bounds mean what they say", () => {
  const schema = { minimum: 5, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false };
  const scoreOf = (output) => runCheck({ type: "schema", options: { schema } }, { output }).score;
  expect(["5", "6", "9", "10"].map(scoreOf)).toEqual([0, 1, 1, 0]);
});

test("a response schema keeps every digit", () => {
  const text = '{"type":"object","properties":{"id":{"const":9007199254740993}}}';
  expect(stringifyJson(vetResponseSchema(text).schema)).toBe(text);
});
