import { z } from "zod";
import { tryParseJson } from "../exact-json.ts";
import { splitThinking } from "../models/thinking.ts";
import { promptProblem } from "../prompts/prompt-problems.ts";
import { isPlaceholder, type Message, promptVariables } from "../prompts/prompt.ts";
import { escapeVariables, fillTemplate, valueOf } from "../prompts/template.ts";
import { LIMITS } from "../limits.ts";
import { cleanText, truncate } from "../text.ts";
import type { Case } from "./candidates.ts";
import type { Plan } from "./plan.ts";

export interface Proposal {
  reason: string;
  messages: Message[];
  /** Why it is not worth a call. */
  problem?: string;
}

export const proposalShape = z.object({
  reason: z.string().describe("What the failures share, and what you changed for it."),
  messages: z.array(
    z.object({ role: z.enum(["system", "user", "assistant", "history", "turns"]), content: z.string() }),
  ),
});

const CODE_FENCE = /^\s*```(?:json)?|```\s*$/g;
const LONGEST_EXAMPLE = 2000;

export function readProposal(reply: string): Proposal {
  const { data } = proposalShape.safeParse(tryParseJson(splitThinking(reply).answer.replace(CODE_FENCE, "")));
  const messages = (data?.messages ?? [])
    .map(({ role, content }) => ({ role, content: cleanText(content) }))
    .filter(({ content }) => content.trim() !== "");
  return {
    reason: truncate(cleanText(data?.reason ?? ""), 2000),
    messages,
    ...(messages.length === 0 && { problem: "The proposer's reply holds no prompt." }),
  };
}

function wording(messages: Message[]): string {
  return messages.map(({ role, content }) => `${role} ${content.trim().replace(/\s+/g, " ")}`).join("\n");
}

/** It must read the same variables in the same way, fit the response format, and be new. */
export function proposalProblem(
  messages: Message[],
  { prompt, rules }: Plan,
  tried: Message[][],
): string | undefined {
  const [before, after] = [promptVariables(prompt.messages), promptVariables(messages)];
  const list = (names: string[]): string => names.map((name) => `{${name}}`).join(", ");
  const [dropped, added] = [
    before.filter((name) => !after.includes(name)),
    after.filter((name) => !before.includes(name)),
  ];
  if (dropped.length > 0) return `It drops ${list(dropped)}.`;
  if (added.length > 0) return `It adds ${list(added)}, which callers do not send.`;
  if (wording(messages.filter(isPlaceholder)) !== wording(prompt.messages.filter(isPlaceholder)))
    return "It changes a history or turns message.";
  if (messages.length > LIMITS.promptMessages) return "It has too many messages.";
  if (tried.some((other) => wording(other) === wording(messages))) return "It was tried already.";
  const problem = promptProblem({ ...prompt, messages }, rules);
  return problem && `It cannot be run: ${problem}`;
}

/** The prompt with these rows as worked examples before its last message. Undefined where they cannot be written so. */
export function withExamples(
  messages: Message[],
  cases: Case[],
  { answerColumn, prompt }: Plan,
): Proposal | undefined {
  const last = messages.at(-1);
  const isPlain =
    last?.role === "user" &&
    promptVariables([last]).length > 0 &&
    !prompt.variable_types &&
    !messages.some(isPlaceholder);
  if (!answerColumn || !isPlain) return undefined;
  const examples = cases.flatMap(({ values }): Message[] => [
    { role: "user", content: escapeVariables(fillTemplate(last.content, values), []) },
    { role: "assistant", content: escapeVariables(valueOf(values, answerColumn) ?? "", []) },
  ]);
  if (examples.some(({ content }) => content.trim() === "" || content.length > LONGEST_EXAMPLE))
    return undefined;
  return {
    reason: "Adds two samples that it got wrong, as examples.",
    messages: [...messages.slice(0, -1), ...examples, last],
  };
}
