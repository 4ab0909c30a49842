import { expect, test } from "vitest";
import {
  judgeMessages,
  VERDICT_SCHEMA,
} from "../../supabase/functions/_shared/domain/evaluators/judge-prompt.ts";
import { promptAsTyped } from "../../supabase/functions/_shared/services/assistant/first-prompt.ts";
import { section } from "../../supabase/functions/_shared/services/assistant/material.ts";
import { readDraft } from "../../supabase/functions/_shared/services/assistant/prompt-draft.ts";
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
