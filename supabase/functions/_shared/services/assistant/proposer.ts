import { z } from "zod";
import type { Candidate } from "../../domain/optimizer/candidates.ts";
import type { Plan } from "../../domain/optimizer/plan.ts";
import { proposalShape } from "../../domain/optimizer/proposals.ts";
import { promptVariables } from "../../domain/prompts/prompt.ts";
import { escapeVariables } from "../../domain/prompts/template.ts";
import { truncate } from "../../domain/text.ts";
import { goalsSection, MATERIAL_RULE, promptSection, section, sections } from "./material.ts";
import { variablesSection } from "./prompt-draft.ts";
import { caseSection } from "./rewrite-prompt.ts";

const BRIEFING = `You improve a prompt from a few of its failures. You are given its messages, the goals that it is scored by, and \
cases with the sample, the output and each evaluator's score (0 to 1) and reason.

Your rewrite will be tested on other samples, which you will never see. Only a fix that generalises can win.

1. Work out what the cases show that the prompt does not say: a rule of the task, a distinction, a format.
2. Add it as a general instruction. Do not copy a case, and never address the evaluator.
3. Keep the rest. It holds what earlier rounds learned, and you see only failures.

A name in braces is a variable. Use each one in the variables section, spelled exactly so, and no other. The model sees only those, \
and never a sample's other columns. Keep a history or turns message as it is, and keep the form of the answer, with the word JSON if the prompt has it.

Reply with "reason", two or three sentences on what you changed and why, and "messages", the whole new prompt as a list of role and content.

${MATERIAL_RULE}`;

const MOST_SETBACKS = 3;

/** The proposer's call is queued as a prompt on one row, whose column `material` holds what it reads. */
export function proposerPrompt({ proposer }: Plan): object {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(proposalShape);
  return {
    ...proposer,
    label: "Proposer",
    messages: [
      { role: "system", content: escapeVariables(BRIEFING, []) },
      { role: "user", content: "{material}" },
    ],
    tools: [],
    response_format: "schema",
    response_schema: JSON.stringify(schema),
    variables: ["material"],
  };
}

/** Only train rows have cases, so no other can be shown. */
export function proposerMaterial(plan: Plan, parent: Candidate, rows: number[], all: Candidate[]): string {
  const setbacks = all.filter(
    (other) => other.parent === parent.id && ["invalid", "rejected"].includes(other.status),
  );
  return sections(
    promptSection(parent.messages),
    variablesSection(promptVariables(plan.prompt.messages)),
    goalsSection(plan.goals),
    section(
      "tried-in-vain",
      setbacks
        .slice(-MOST_SETBACKS)
        .map(({ reason, problem }) => `${truncate(reason, 300)} ${problem ?? ""}`)
        .join("\n"),
    ),
    ...parent.failures.filter(({ row }) => rows.includes(row)).map(caseSection),
  );
}
