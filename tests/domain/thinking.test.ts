import { describe, expect, test } from "vitest";
import { answerSoFar, splitThinking } from "../../supabase/functions/_shared/domain/models/thinking.ts";

describe("splitThinking", () => {
  test.each([
    ["<think>Maybe 12? No.</think>\n14", "Maybe 12? No.", "14"],
    ["\n <think>\nOne.\n</think>\n\n<think>Two.</think> 14 \n", "One.\n\nTwo.", "14 \n"],
    ["<think>\n\n</think>\n\n14", "", "14"],
    ["<think>Hm.</think>Close it with </think>.", "Hm.", "Close it with </think>."],
    ["Maybe 12? No.\n</think>\n\n14", "Maybe 12? No.", "14"],
    ["Hm.\r\n</think>\r\n14", "Hm.", "14"],
    ["</think>\n14", "", "14"],
    ["<think>Nothing to add.</think>", "Nothing to add.", ""],
  ])("takes the thinking off %j", (output, thinking, answer) => {
    expect(splitThinking(output)).toEqual({ thinking, answer, isUnclosed: false });
  });

  test.each([
    "",
    " 14\n",
    "Write <think>so</think>.",
    "<thinker>Rodin</thinker>",
    "End with </think>\nlike so.",
    "Like so:\n<think>\nHm.\n</think>\nDone.",
  ])("leaves %j whole", (output) => {
    expect(splitThinking(output)).toEqual({ thinking: "", answer: output, isUnclosed: false });
  });

  test("an unclosed block is all thinking", () => {
    expect(splitThinking("<think>Maybe 12")).toEqual({ thinking: "Maybe 12", answer: "", isUnclosed: true });
  });
});

test.each(["\n<think>Maybe 12? No.</think>\n<b>14</b>", "</think>\n\n14", " <thin air>", "14"])(
  "no start of %j shows anything but the start of its answer",
  (output) => {
    const { answer } = splitThinking(output);
    for (let length = 0; length < output.length; length++) {
      const shown = answerSoFar(output.slice(0, length));
      expect(shown).toBe(answer.slice(0, shown.length));
    }
    expect(answerSoFar(output)).toBe(answer);
  },
);
