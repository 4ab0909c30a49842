import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileTokens } from "@domain/attachments/file-tokens.ts";
import { matchNames } from "@domain/attachments/match-names.ts";
import { readReference, referenceTo } from "@domain/attachments/source.ts";
import { fillPrompt } from "@domain/conversations/fill-prompt.ts";
import { guessRules } from "@domain/models/model.ts";
import { withHistory } from "@domain/prompts/misread-variables.ts";
import { promptProblem } from "@domain/prompts/prompt-problems.ts";
import { DEFAULT_PARAMETERS } from "@domain/prompts/prompt.ts";
import { BROWSER_FILES } from "@domain/files/bounds.ts";
import { readFile } from "@domain/files/read-file.ts";

const HASH = "a".repeat(64);
const HISTORY = { role: "history", content: "{chat}" };
const user = (content) => ({ role: "user", content });
const filled = (chat) => fillPrompt({ messages: [HISTORY] }, { chat: JSON.stringify(chat) });
const CALL = { id: "c1", type: "function", function: { name: "ring", arguments: "{}" } };

describe("a history", () => {
  test("is read in OpenAI's shapes, and is never searched for variables", () => {
    expect(
      filled([
        { role: "developer", content: [{ type: "text", text: "Say {chat}" }] },
        { role: "assistant", content: null, tool_calls: [CALL] },
        { role: "tool", tool_call_id: "c1", content: "rang" },
      ]),
    ).toEqual({
      laterTurns: [],
      messages: [
        { role: "system", content: "Say {chat}" },
        { role: "assistant", content: "", toolCalls: [{ id: "c1", name: "ring", arguments: "{}" }] },
        { role: "tool", toolCallId: "c1", content: "rang" },
      ],
    });
  });

  test.each([
    [{ role: "user" }, "must be a JSON list"],
    [[user("Hi"), { role: "human", content: "Hi" }], "item 2, role"],
    [[{ role: "tool", tool_call_id: "c1", content: "rang" }], "a tool message must answer a tool call"],
    [[{ role: "assistant", tool_calls: [CALL] }], 'the tool call "c1" has no tool message'],
    [[user([{ type: "image_url", image_url: { url: "https://example.test/a.png" } }])], "fetches no address"],
    [[user([{ type: "input_audio" }])], "item 1, content.0.type"],
    [Array(201).fill(user("Hi")), "has 201 messages; the limit is 200"],
  ])("that cannot be sent names its fault (%#)", (chat, problem) => {
    expect(filled(chat).problem).toContain(problem);
  });

  test("takes a variable's place in a text", () => {
    expect(withHistory([user("So far:\n{chat}\nGo on, {name}.")], "chat")).toEqual([
      user("So far:"),
      HISTORY,
      user("Go on, {name}."),
    ]);
  });
});

test.each([
  [[{ role: "history", content: "So far: {chat}" }], "must be one variable and nothing else"],
  [[{ role: "turns", content: "{questions}" }, user("Thanks")], "must be the last message"],
  [[{ role: "system", content: "{photo}" }], "only in user messages"],
])("a prompt is refused for %j", (messages, problem) => {
  const prompt = { messages, tools: [], parameters: DEFAULT_PARAMETERS, response_format: "text" };
  expect(promptProblem({ ...prompt, variable_types: { photo: "image" } }, guessRules("m"))).toContain(
    problem,
  );
});

describe("OpenAI's chat JSONL", () => {
  const read = (lines, settings?) =>
    readFile(
      { name: "chat.jsonl", bytes: Buffer.from(lines.map((line) => JSON.stringify(line)).join("\n")) },
      BROWSER_FILES,
      settings,
    );
  const answered = [user("2+2?"), { role: "assistant", content: "4" }];

  test("gives a conversation and its expected answer", async () => {
    const calling = [user("Ring"), { role: "assistant", tool_calls: [CALL] }];
    const { table, warnings } = await read(
      [answered, calling, [user("Open")]].map((messages) => ({ messages })),
    );
    expect(table.columns).toEqual(["messages", "expected"]);
    expect(table.rows).toEqual([
      [JSON.stringify([user("2+2?")]), "4"],
      [JSON.stringify([user("Ring")]), '[{"name":"ring","arguments":{}}]'],
      [JSON.stringify([user("Open")]), ""],
    ]);
    expect(warnings).toEqual([expect.stringContaining('the column "expected"')]);
  });

  test("of one line is one row", async () => {
    expect((await read([{ messages: answered }])).table.rows).toEqual([
      [JSON.stringify([user("2+2?")]), "4"],
    ]);
  });

  test.each([
    ["has columns of its own", { messages: answered, label: "maths" }, undefined],
    ["is our own export", { messages: JSON.stringify(answered) }, undefined],
    ["is told so", { messages: answered }, { chat: false }],
  ])("stays whole when it %s", async (_, line, settings) => {
    expect((await read([line, line], settings)).table.rows[0][0]).toBe(JSON.stringify(answered));
  });
});

test("a reference keeps any name as one plain name, and stays whole inside JSON", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300 }), (path) => {
      const reference = referenceTo(HASH, `${path}.png`);
      const { hash, name } = readReference(reference);
      expect([hash, JSON.stringify(reference)]).toEqual([HASH, `"${reference}"`]);
      expect(name).toMatch(/^[^./\\][^/\\]*\.png$/s);
    }),
    { seed: 17 },
  );
});

test("cells find their files whatever the case, the accents' form or the slashes, and never guess", () => {
  const paths = ["/drop/cafe\u0301.JPG", "/drop/a/1.png", "/drop/b/1.png"];
  expect(matchNames(["Café.jpg", "C:\\scans\\b\\1.png", "1.png", "2.png"], paths)).toEqual({
    paths: new Map([
      ["Café.jpg", paths[0]],
      ["C:\\scans\\b\\1.png", paths[2]],
    ]),
    ambiguous: ["1.png"],
    missing: ["2.png"],
  });
});

describe("a picture's tokens", () => {
  const tokensOf = (model, width, height) =>
    fileTokens(model, [{ facts: { width, height, pages: 1, text_bytes: 0 } }]);

  test.each([
    ["gpt-4o", 1024, 1024, 765],
    ["gpt-4o", 2048, 4096, 1105],
    ["gpt-5.6", 1024, 1024, 1229],
    ["gpt-5.6", 8000, 8000, 3000],
    ["claude-opus-5-5", 280, 560, 200],
  ])("are %s's own figure at %i × %i", (model, width, height, tokens) => {
    expect(tokensOf(model, width, height).expected).toBe(tokens);
  });

  test("never pass their bound", () => {
    const side = fc.integer({ min: 1, max: 30_000 });
    const models = fc.constantFrom(
      "gpt-4o",
      "gpt-4o-mini",
      "gpt-4.1-mini",
      "gpt-6-luna",
      "claude-x",
      "gemini-3",
    );
    fc.assert(
      fc.property(models, side, side, (model, width, height) => {
        const { expected, most } = tokensOf(model, width, height);
        expect(expected).toBeLessThanOrEqual(most);
      }),
      { seed: 17, numRuns: 1000 },
    );
  });
});
