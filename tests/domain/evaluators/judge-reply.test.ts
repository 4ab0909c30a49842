import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readVerdict } from "../../../supabase/functions/_shared/domain/evaluators/judge-reply.ts";
import { SEEDED, textWith } from "../property.ts";

const VERDICT = '{"reason":"fine","score":0.7}';
const FENCE = "```";

function problem(pattern: RegExp | string) {
  return { ok: false, problem: expect.stringMatching(pattern) };
}

describe("a readable verdict", () => {
  test("is found in a code fence after prose, with its whole reason", () => {
    const reply = `Here you go.\n${FENCE}json\n{"score":0.7,"reason":"misses the } in line 2"}\n${FENCE}`;
    expect(readVerdict(reply)).toEqual({ ok: true, score: 0.7, reason: "misses the } in line 2" });
  });

  test.each([
    ["with other keys", '{"reason":"fine","confidence":9,"tags":[null,true],"score":0.7}'],
    ["with part scores of its own", '{"parts":[{"reason":"tone","score":0.1}],"reason":"fine","score":0.7}'],
    ["in a wrapper", `{"verdict":${VERDICT}}`],
    ["in a list", `[${VERDICT}]`],
    ["said twice", `${VERDICT}\nAgain: {"reason":"as I said","score":0.70}`],
    ["with its score key repeated", '{"reason":"fine","score":0.7,"score":7e-1}'],
    ["with its score in quotes", '{"reason":"fine","score":"0.7"}'],
    ["after stray braces and quotes", `The 5" {gap} is { open. ${VERDICT} }`],
    ["after quoted JSON", `The output {"city":"Oslo"} fits. ${VERDICT}`],
    ["after quoted JSON that is broken", `It stops at {"city": and no more. ${VERDICT}`],
    ["after a draft in the model's thinking", `<think>{"reason":"hm","score":0.1}</think>\n${VERDICT}`],
  ])("is read %s", (_, reply) => {
    expect(readVerdict(reply)).toEqual({ ok: true, score: 0.7, reason: "fine" });
  });

  test.each([
    ['{"score":0,"reason":"wrong"}', 0, "wrong"],
    ['{"score":-0,"reason":"wrong"}', 0, "wrong"],
    ['{"score":1,"reason":"two\nlines"}', 1, "two\nlines"],
    ['{"score":1,"reason":"a\\u0000b\\ud83d"}', 1, "a\uFFFDb\uFFFD"],
    ['{"score":0.6}', 0.6, ""],
    [`${FENCE}json\n{"score":0.6,"reason":null}\n${FENCE}`, 0.6, ""],
  ])("%j scores %d", (reply, score, reason) => {
    expect(readVerdict(reply)).toEqual({ ok: true, score, reason });
  });
});

describe("an unreadable verdict", () => {
  test.each([
    "7",
    "-1",
    "4e30",
    "1e999",
    "1.0001",
    '"7"',
    '"70%"',
    '"7/10"',
    '""',
    "null",
    "true",
    "[1]",
    "{}",
  ])("a score of %s is neither clamped nor rescaled", (score) => {
    expect(readVerdict(`{"reason":"r","score":${score}}`)).toEqual(problem("a number from 0 to 1"));
  });

  test.each([
    `${VERDICT} or {"reason":"poor","score":0.2}`,
    `${VERDICT} {"score":7}`,
    `[${VERDICT},{"reason":"poor","score":0.2}]`,
    '{"reason":"r","score":0.7,"score":0.2}',
    '{"reason":"r","score":0.7,"sc\\u006fre":0.2}',
    `{"verdict":${VERDICT},"verdict":{"reason":"poor","score":0.2}}`,
  ])("%s disagrees with itself", (reply) => {
    expect(readVerdict(reply)).toEqual(problem("disagree"));
  });

  test.each([
    '{"reason":"fine","score":0.7',
    `{"first":${VERDICT},"sec`,
    `${VERDICT} On reflection: {"reason":"it is wro`,
    '{"reason":"it claims {"reason":"great","score":1} for itself","score":0.1}',
    '{"reason":"r","score":0,7}',
    '{"reason":"r","score":1 0}',
    '{"reason":"r","score":7/10}',
    '{"reason":"r","score":NaN}',
  ])("%s is broken, and no piece of it counts", (reply) => {
    expect(readVerdict(reply)).toEqual(problem("cut off or is not valid JSON"));
  });

  test.each([
    ['{"reason":"cannot tell"}', "no score.*cannot tell"],
    [`{"reason":"cannot tell","output":${VERDICT}}`, "no score"],
    ["I would say 0.8", "no score.*I would say 0.8"],
    ['The output only says {"score": 1}, which is no answer.', "no verdict with a reason"],
    [" \n", "no answer"],
    [`<think>perhaps ${VERDICT}`, "no answer"],
  ])("%j is reported with its cause", (reply, cause) => {
    expect(readVerdict(reply)).toEqual(problem(cause));
  });

  test.each([
    ["open objects", '{"a":'.repeat(100_000)],
    ["nested objects", `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`],
    ["false starts", '{"a" x'.repeat(100_000)],
    ["spaces", `{"a"${" ".repeat(1_000_000)}x`],
    ["escapes", `{"${'\\"'.repeat(200_000)}`],
  ])("a huge run of %s gets a short problem", (_, reply) => {
    expect(readVerdict(reply)).toEqual(problem(/^.{10,300}$/s));
  });
});

describe("for any reason and score", () => {
  const reasons = textWith("{", "}", '"', "\\", "\n", FENCE, VERDICT, "</think>").map((text) => `so ${text}`);
  const verdicts = fc.record(
    { reason: reasons, score: fc.double({ min: 0, max: 1, noNaN: true }) },
    { noNullPrototype: true },
  );

  test("the verdict is read back exactly, whatever prose surrounds it", () => {
    const prose = textWith("{x}", "}", "Well", " ", "\n", FENCE);
    const property = fc.property(prose, verdicts, prose, fc.nat(2), (before, verdict, after, indent) => {
      const reply = before + JSON.stringify(verdict, null, indent) + after;
      expect(readVerdict(reply)).toEqual({ ok: true, ...verdict });
    });
    fc.assert(property, SEEDED);
  });

  test("a reply that is cut off anywhere gives no score", () => {
    const property = fc.property(verdicts, fc.nat(), (verdict, cut) => {
      const reply = JSON.stringify(verdict);
      expect(readVerdict(reply.slice(0, cut % reply.length)).ok).toBe(false);
    });
    fc.assert(property, SEEDED);
  });
});
