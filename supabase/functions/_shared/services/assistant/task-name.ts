import { z } from "zod";
import { truncate } from "../../domain/text.ts";
import { Refusal } from "../../refusal.ts";
import { ask, type Assistant, BrokenRule } from "./ask.ts";
import { MATERIAL_RULE, section } from "./material.ts";

const BRIEFING = `You name a task in a prompt-testing tool. You are given a prompt, or a description of one.

The name appears in a list among dozens of others, so it must say what this task does and to what: "Support Ticket Triage", \
"Contract Clause Summary", "SQL From Questions". Use two to five words. Leave out "AI", "prompt", "task" and "assistant", \
and use no quotes, braces or final full stop.

${MATERIAL_RULE}`;

const LONGEST_NAME = 80;
const SHORTEST_SENTENCE = 4;

function readName({ name }: { name: string }): string {
  const tidy = name.replace(/\s+/g, " ").replace(/^["“ ]+|["”. ]+$/g, "");
  if (tidy === "" || tidy.length > LONGEST_NAME) throw new BrokenRule("The name must be two to five words.");
  return tidy;
}

export function fallbackTaskName(text: string): string {
  const sentence = (text.trim().split(/[.!?](?:\s|$)|[\n。！？]/, 1)[0] ?? "").trim();
  return sentence.length < SHORTEST_SENTENCE ? "Generated Task Name" : truncate(sentence, LONGEST_NAME);
}

/** When the model fails, the name is the text's first sentence and `problem` says why. Only the limit is thrown. */
export async function nameTask(
  assistant: Assistant,
  text: string,
): Promise<{ name: string; problem?: string }> {
  try {
    const name = await ask(assistant, {
      name: "task_name",
      briefing: BRIEFING,
      material: section("text", truncate(text, 4000)),
      shape: z.object({ name: z.string() }),
      read: readName,
      temperature: 0.3,
      answerTokens: 0,
    });
    return { name };
  } catch (error) {
    if (!(error instanceof Refusal) || error.status === 403) throw error;
    return { name: fallbackTaskName(text), problem: error.message };
  }
}
