import { describe, expect, test } from "vitest";
import { useProvider } from "../support/provider/use-provider.ts";

const { complete } = await useProvider();

const tools = [{ type: "function", function: { name: "look_up" } }];
const luna = { model: "gpt-6-luna", reasoning_effort: "none" };
const user = { role: "user", content: "Answer in Json." };
const calling = (...ids) => ({
  role: "assistant",
  tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "look_up", arguments: "{}" } })),
});
const result = (id) => ({ role: "tool", tool_call_id: id, content: "found" });
const format = (schema, extra = {}) => ({
  response_format: { type: "json_schema", json_schema: { name: "out", strict: true, schema, ...extra } },
});

test.each([
  {
    temperature: 2,
    top_p: 0,
    frequency_penalty: -2,
    presence_penalty: 2,
    stop: ["1", "2", "3", "4"],
    max_tokens: 9,
  },
  { n: 2, seed: 7, store: false, safety_identifier: "x".repeat(128), tools },
  { ...luna, temperature: 0.7, top_p: 0.9, tools, max_completion_tokens: 512 },
  { model: "gpt-6-luna", temperature: null },
  { model: "gpt-5.4-mini", reasoning_effort: "none", temperature: 0 },
  { model: "gpt-6.3-astra", reasoning_effort: "xhigh" },
  { messages: [user, calling("a", "b"), result("b"), result("a"), user] },
  { messages: [user], response_format: { type: "json_object" } },
  format({ type: "object", properties: { open: { type: "string" } } }, { strict: false }),
])("accepts %j", async (fields) => {
  expect((await complete(fields)).object).toBe("chat.completion");
});

test.each(["gpt-4.1-nano", "gpt-5", "gpt-5-mini", "o3", "gpt-0"])("does not serve %s", async (model) => {
  await expect(complete({ model })).rejects.toMatchObject({ status: 404, code: "model_not_found" });
});

test.each([
  [{ top_k: 3 }, "top_k", "unknown_parameter"],
  [{ messages: [{ ...user, id: "1" }] }, "messages[0].id", "unknown_parameter"],
  [{ model: undefined }, "model", "missing_required_parameter"],
  [{ messages: [{ role: "user" }] }, "messages[0].content", "missing_required_parameter"],
  [{ messages: [] }, "messages", "empty_array"],
  [{ messages: [{ role: "human", content: "" }] }, "messages[0].role", "invalid_value"],
  [{ temperature: "0.7" }, "temperature", "invalid_type"],
  [{ temperature: 2.1 }, "temperature", "decimal_above_max_value"],
  [{ top_p: 1.1 }, "top_p", "decimal_above_max_value"],
  [{ presence_penalty: -2.1 }, "presence_penalty", "decimal_below_min_value"],
  [{ max_completion_tokens: 0 }, "max_completion_tokens", "integer_below_min_value"],
  [{ max_completion_tokens: 1.5 }, "max_completion_tokens", "invalid_type"],
  [{ max_completion_tokens: 5, max_tokens: 5 }, "max_tokens", "invalid_parameter_combination"],
  [{ stop: ["1", "2", "3", "4", "5"] }, "stop", "array_above_max_length"],
  [{ safety_identifier: "x".repeat(129) }, "safety_identifier", "string_above_max_length"],
  [{ stream_options: { include_usage: true } }, "stream_options", null],
  [{ tool_choice: "auto" }, "tool_choice", null],
  [{ reasoning_effort: "none" }, "reasoning_effort", "unsupported_parameter"],
  [{ model: "gpt-6-luna", temperature: 0.7 }, "temperature", "unsupported_value"],
  [{ model: "gpt-5.4-mini", reasoning_effort: "low", top_p: 0.9 }, "top_p", "unsupported_parameter"],
  [{ model: "gpt-6-luna", tools }, "reasoning_effort", null],
  [{ ...luna, max_tokens: 5 }, "max_tokens", "unsupported_parameter"],
  [{ ...luna, stop: "." }, "stop", "unsupported_parameter"],
  [{ ...luna, frequency_penalty: 0 }, "frequency_penalty", "unsupported_parameter"],
  [{ ...luna, presence_penalty: 1 }, "presence_penalty", "unsupported_parameter"],
  [{ ...luna, n: 1 }, "n", "unsupported_parameter"],
  [{ ...luna, reasoning_effort: "minimal" }, "reasoning_effort", "unsupported_value"],
  [{ ...luna, reasoning_effort: "max" }, "reasoning_effort", "unsupported_value"],
  [{ model: "gpt-6.1-sol", reasoning_effort: "none" }, "reasoning_effort", "unsupported_value"],
  [{ model: "gpt-6.2-sol", temperature: 0.7 }, "temperature", "unsupported_value"],
  [{ model: "gpt-6.2-astra", reasoning_effort: "low", tools }, "reasoning_effort", null],
  [
    { messages: [user, { role: "tool", content: "" }] },
    "messages[1].tool_call_id",
    "missing_required_parameter",
  ],
  [{ messages: [user, result("a")] }, "messages[1].role", null],
  [{ messages: [user, calling("a"), result("b")] }, "messages[2].role", null],
  [{ messages: [user, calling("a", "b"), result("a")] }, "messages", null],
  [{ messages: [calling("a"), user, result("a")] }, "messages", null],
  [{ messages: [user, { role: "assistant" }] }, "messages[1].content", null],
  [{ response_format: { type: "json_object" } }, "messages", null],
  [format({}, { name: "my schema" }), "response_format.json_schema.name", "invalid_value"],
  [format({}, { name: "x".repeat(65) }), "response_format.json_schema.name", "string_above_max_length"],
  [
    { tools: [{ type: "function", function: { name: "f", strict: true, parameters: { type: "object" } } }] },
    "tools[0].function.parameters",
    "invalid_function_parameters",
  ],
])("refuses %j", async (fields, param, code) => {
  await expect(complete(fields)).rejects.toMatchObject({
    status: 400,
    type: "invalid_request_error",
    param,
    code,
  });
});

describe("a strict schema", () => {
  const text = { type: "string" };
  const closed = (properties) => ({
    required: Object.keys(properties),
    additionalProperties: false,
    type: "object",
    properties,
  });
  const names = (count) => Array.from({ length: count }, (_, index) => `k${index}`);
  const atSize = {
    levels: (count) => names(count).reduce((inner) => closed({ inner }), text),
    properties: (count) => closed(Object.fromEntries(names(count).map((name) => [name, { type: "null" }]))),
    "enum values": (count) => closed({ a: { enum: names(count) } }),
    characters: (count) => closed({ a: { const: "x".repeat(count - 1) } }),
  };

  test("may use nullable fields, definitions, recursion, and keywords as property names", async () => {
    const properties = {
      not: { type: ["string", "null"] },
      tag: { $ref: "#/$defs/tag" },
      more: { type: "array", items: { $ref: "#" } },
    };
    const { choices } = await complete(format({ ...closed(properties), $defs: { tag: { enum: ["a"] } } }));
    expect(JSON.parse(choices[0].message.content)).toMatchObject({ tag: "a", more: expect.any(Array) });
  });

  test.each([
    [{ type: "array", items: text }, "the root"],
    [{ ...closed({}), anyOf: [closed({})] }, "the root"],
    [
      closed({ a: { type: "array", items: { type: "object" } } }),
      "#/properties/a/items, 'additionalProperties'",
    ],
    [{ ...closed({ a: text }), required: [] }, "Missing 'a'"],
    [{ ...closed({}), required: ["a"] }, "'a', which is not in properties"],
    [closed({ a: { anyOf: [{ type: "array" }] } }), "missing items"],
    [closed({ a: { $ref: "other.json#/a" } }), "reference"],
    [closed({ a: {} }), "'type' key"],
    [closed({ a: { type: "text" } }), "not a valid type"],
    [closed({ a: { oneOf: [text] } }), "'oneOf' is not permitted"],
    [{ ...closed({}), $defs: { a: { type: "array", items: text, uniqueItems: true } } }, "'uniqueItems'"],
  ])("cannot be %j", async (schema, cause) => {
    await expect(complete(format(schema))).rejects.toMatchObject({
      status: 400,
      param: "response_format",
      message: expect.stringContaining(cause),
    });
  });

  test.each([
    [10, "levels"],
    [5000, "properties"],
    [1000, "enum values"],
    [120_000, "characters"],
  ])("has %i %s at most", async (limit, what) => {
    expect((await complete(format(atSize[what](limit)))).object).toBe("chat.completion");
    await expect(complete(format(atSize[what](limit + 1)))).rejects.toThrow(`${limit} ${what}`);
  });
});
