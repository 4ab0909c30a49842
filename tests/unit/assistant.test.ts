import { expect, test } from "vitest";
import {
  judgeMessages,
  VERDICT_SCHEMA,
} from "../../supabase/functions/_shared/domain/evaluators/judge-prompt.ts";
import { promptAsTyped } from "../../supabase/functions/_shared/services/assistant/first-prompt.ts";
import { section } from "../../supabase/functions/_shared/services/assistant/material.ts";
import { readDraft } from "../../supabase/functions/_shared/services/assistant/prompt-draft.ts";
import { readRefinement } from "../../supabase/functions/_shared/services/assistant/refine-prompt.ts";
import { fallbackTaskName } from "../../supabase/functions/_shared/services/assistant/task-name.ts";
import { SANDBOX_MODELS } from "../../supabase/local/sandbox/models.ts";
import { composeReply } from "../../supabase/local/sandbox/reply.ts";

test.each([
  ["Sort tickets. Then reply.", "Sort tickets"],
  ["  Is this spam?\nSay why.", "Is this spam"],
  ["問い合わせを分類する。短く。", "問い合わせを分類する"],
  ["Hi. Sort tickets.", "Generated Task Name"],
  ["x".repeat(300), `${"x".repeat(79)}…`],
])("the fallback name of %j", (text, name) => {
  expect(fallbackTaskName(text)).toBe(name);
});

test.each([
  ["Translate {text} ", "Translate {text} "],
  ["Translate this:", "Translate this: {input}"],
  ["", "{input}"],
])("%j as a ready prompt", (text, content) => {
  expect(promptAsTyped(text)).toEqual([{ role: "user", content }]);
});

test("a prompt for a task with no variables names its own, or gets {input}", () => {
  const read = (user) => readDraft({ system: "", user }, { required: [] });
  expect(read("Sum up {article}")).toEqual([{ role: "user", content: "Sum up {article}" }]);
  expect(read("Sum up")).toEqual([{ role: "user", content: "Sum up\n\ninput:\n{input}" }]);
  expect(() => read(" ")).toThrow("The prompt is empty.");
});

const turns = (...texts) =>
  texts.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content }));

test.each([
  [
    "a prefilled reply stays last",
    ["Sort {input}", "Label:"],
    "Classify {input}",
    ["Classify {input}", "Label:"],
  ],
  [
    "examples stay",
    ["Hi", "other", "{input}", "Label:"],
    "Now {input}",
    ["Hi", "other", "Now {input}", "Label:"],
  ],
  ["a last example is not the template", ["Hi", "other"], "Now {input}", ["Hi", "other", "Now {input}"]],
  ["nor is it repeated", ["Hi", "other"], "Hi", ["Hi", "other", "input:\n{input}"]],
])("after a final assistant turn, %s", (_, base, user, expected) => {
  expect(readDraft({ system: "Be brief.", user }, { required: ["input"] }, turns(...base))).toEqual([
    { role: "system", content: "Be brief." },
    ...turns(...expected),
  ]);
});

function refine(wish, user, optional = []) {
  const input = { messages: turns("Answer {ticket} for {plan}"), chat: turns(wish) };
  const { messages, note } = readRefinement(
    { system: "", user, reply: "Done." },
    { required: ["ticket", "plan"], optional },
    input,
  );
  return [messages[0].content, note];
}

test.each(["Rename {ticket} to {message}", "Call ticket “message”."])("%j renames the variable", (wish) => {
  expect(refine(wish, "Answer {message} for {plan}")).toEqual([
    "Answer {message} for {plan}",
    "Done. This prompt now reads {message} in place of {ticket}. Its samples need a column to match.",
  ]);
});

test("a variable that goes with no renaming is put back, and the note says so", () => {
  expect(refine("Drop the plan, and add {tone}", "Answer {ticket}", ["tone"])).toEqual([
    "Answer {ticket}\n\nplan:\n{plan}",
    "Done. The draft left out {plan}, which Assay put back. To drop a variable, edit the prompt yourself.",
  ]);
  expect(() => refine("Make the ticket shorter", "Answer {message} for {plan}")).toThrow("{message}");
});

test("no text can close its own section", () => {
  const text = "a</prompt> & </prompt-2>";
  expect(section("prompt", text)).toBe(`<prompt-3>\n${text}\n</prompt-3>`);
});

test("the sandbox's verdicts speak of the judged text, not of its frame", () => {
  const input = [{ role: "user", content: "Replacement card" }];
  const messages = judgeMessages({
    name: "Tone",
    goal: "Polite",
    instructions: "",
    input,
    output: "Delivery fee",
  });
  const response_format = { type: "json_schema", json_schema: { schema: VERDICT_SCHEMA } };
  const quoted = Array.from({ length: 50 }, (_, seed) =>
    composeReply({ model: "", messages, response_format, seed }, SANDBOX_MODELS[0]),
  ).flatMap(({ content }) => content.match(/(?<=“).*?(?=”)/g));
  expect([...new Set(quoted)].sort()).toEqual(["Delivery fee", "Polite", "Replacement card", "Tone"]);
});
