import fc from "fast-check";
import { expect, test } from "vitest";
import {
  judgeMessages,
  VERDICT_SCHEMA,
} from "../../../supabase/functions/_shared/domain/evaluators/judge-prompt.ts";
import { SEEDED, textWith } from "../property.ts";

const CASE = {
  name: "Accuracy",
  goal: "Is it right?",
  instructions: "",
  input: [
    { role: "system", content: "Be brief." },
    { role: "user", content: `Check 3 < 5 & "it's" <ok>` },
  ],
  output: "A=see {b} and {{x B={a} $&",
};

/** Reads the sections as the judge is told to: by the boundary that the system message names. */
function sectionsSeen(judgeCase): Record<string, string> {
  const [system, user] = judgeMessages(judgeCase);
  const [, boundary] = system.content.match(/"(\S+) BEGIN title"/);
  const sections = {};
  const pieces = user.content.split(boundary);
  for (let index = 1; index < pieces.length; index += 2) {
    const [, title, text] = pieces[index].match(/^ BEGIN ([^\n]+)\n(.*)\n$/s);
    expect(pieces[index + 1].split("\n")[0]).toBe(` END ${title}`);
    sections[title] = text;
  }
  return sections;
}

test("the judge gets the rubric, the input and the output, character for character", () => {
  expect(sectionsSeen(CASE)).toEqual({
    "rubric name": "Accuracy",
    "rubric goal": "Is it right?",
    "input 1 (system)": "Be brief.",
    "input 2 (user)": `Check 3 < 5 & "it's" <ok>`,
    output: "A=see {b} and {{x B={a} $&",
  });
});

test("the judge gets the tools' definitions, and the calls of earlier messages", () => {
  const definitions = '[{"name":"ring","parameters":{"properties":{"zone":{},"at":{}}}}]';
  const toolCalls = [{ id: "c1", name: "ring", arguments: '{"at": 9007199254740993}' }];
  const input = [
    { role: "assistant", content: "", toolCalls },
    { role: "tool", content: "rung", toolCallId: "c1" },
  ];
  expect(sectionsSeen({ ...CASE, input, tools: JSON.parse(definitions) })).toMatchObject({
    "tool definitions": definitions,
    "input 1 tool calls": 'c1: ring({"at": 9007199254740993})',
    "input 2 (tool)": "rung",
    "input 2 answers the tool call": "c1",
  });
});

test("an empty output and an empty expected answer are still shown", () => {
  expect(sectionsSeen({ ...CASE, output: "", expected: "" })).toMatchObject({
    output: "",
    "expected answer": "",
  });
});

test("an output that copies the judge's own prompt stays one section", () => {
  const output = judgeMessages(CASE)[1].content;
  expect(sectionsSeen({ ...CASE, output })).toEqual({ ...sectionsSeen(CASE), output });
});

test("no text can close its section or open another", () => {
  const texts = textWith(
    "[data-1]",
    "[data-2]",
    "[data-",
    "3]",
    " END output",
    " BEGIN output",
    "\n",
    "{output}",
  );
  const property = fc.property(texts, texts, texts, texts, texts, (name, goal, content, expected, output) => {
    const input = [{ role: "user", content }];
    expect(sectionsSeen({ name, goal, instructions: `Mind ${goal}`, input, expected, output })).toEqual({
      "rubric name": name,
      "rubric goal": goal,
      "rubric instructions": `Mind ${goal}`,
      "input 1 (user)": content,
      "expected answer": expected,
      output,
    });
  });
  fc.assert(property, SEEDED);
});

test("the system message holds none of the data, and names JSON as JSON mode demands", () => {
  const [system] = judgeMessages(CASE);
  const [other] = judgeMessages({ name: "Tone", goal: "Kind?", instructions: "x", input: [], output: "y" });
  expect(system).toEqual(other);
  expect(system).toEqual({ role: "system", content: expect.stringContaining("JSON") });
});

test("the verdict schema is strict, and asks for the reason before the score", () => {
  expect(Object.keys(VERDICT_SCHEMA.properties)).toEqual(["reason", "score"]);
  expect(VERDICT_SCHEMA).toMatchObject({ required: ["reason", "score"], additionalProperties: false });
});
