import { z } from "zod";
import { withoutFileData } from "../../domain/attachments/source.ts";
import { type Message, requiredColumns, type RowValues } from "../../domain/prompts/prompt.ts";
import { truncate } from "../../domain/text.ts";
import { ask, type Assistant } from "./ask.ts";
import { type Goal, goalsSection, MATERIAL_RULE, promptSection, section, sections } from "./material.ts";
import {
  draftShape,
  PROMPT_CRAFT,
  readDraft,
  requireNew,
  rewriteTokens,
  variablesSection,
  type WrittenPrompt,
} from "./prompt-draft.ts";

const BRIEFING = `You improve a prompt from the evidence of its failures. You are given the prompt, the goals that it is scored \
by, and its lowest-scoring cases, each with the sample, the output and every evaluator's score (0 to 1) and reason.

Your rewrite will be tested against the original on other samples, which you will never see. Only a fix that generalises can win.

1. Read all the cases, and look for the causes that several share: a missing instruction, an ambiguous one, two that conflict, \
an unstated format, a distinction that the prompt never draws.
2. Set aside a case where the evaluator or the expected answer seems to be the one at fault.
3. Fix each cause with a general rule. Do not copy a case into the prompt, and do not write a rule that fits only one.
4. Leave the rest word for word. You see only the failures: most samples may be going well, and the user reads your change as a diff.

The model that runs the prompt sees only the variables. It never sees the goals or a sample's other columns, such as an expected \
answer. Improve the answers themselves; never address the evaluator.

In "diagnosis", tell the user in two to four sentences which causes you found and what you changed for each.

${PROMPT_CRAFT}

${MATERIAL_RULE}`;

const shape = z.object({ diagnosis: z.string(), ...draftShape.shape });
const LONGEST = { sample: 4000, output: 3000, reason: 600 };

export interface FailedCase {
  values: RowValues;
  output: string;
  scores: Array<{ name: string; score: number; reason: string }>;
}

export function caseSection({ values, output, scores }: FailedCase): string {
  const cells = Object.entries(values);
  const room = Math.ceil(LONGEST.sample / cells.length);
  const sample = cells.map(([column, value]) => `${column}: ${truncate(withoutFileData(value), room)}`);
  const verdicts = scores.map(
    ({ name, score, reason }) => `${name} (${score.toFixed(2)}): ${truncate(reason, LONGEST.reason)}`,
  );
  return section(
    "case",
    sections(
      section("sample", sample.join("\n")),
      section("output", truncate(output, LONGEST.output)),
      section("scores", verdicts.join("\n")),
    ),
  );
}

export function rewriteFromFailures(
  assistant: Assistant,
  { messages, goals, cases }: { messages: Message[]; goals: Goal[]; cases: FailedCase[] },
): Promise<WrittenPrompt> {
  const required = requiredColumns(messages);
  return ask(assistant, {
    name: "rewritten_prompt",
    briefing: BRIEFING,
    material: sections(
      promptSection(messages),
      variablesSection(required),
      goalsSection(goals),
      ...cases.map(caseSection),
    ),
    shape,
    read: (reply) => ({
      messages: requireNew(readDraft(reply, { required }, messages), [messages]),
      note: reply.diagnosis,
    }),
    temperature: 0.4,
    answerTokens: rewriteTokens(messages),
  });
}
