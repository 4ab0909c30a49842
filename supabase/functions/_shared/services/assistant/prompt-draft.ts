import { z } from "zod";
import {
  INPUT_COLUMN,
  isBlankMessage,
  isPlaceholder,
  type Message,
  promptVariables,
} from "../../domain/prompts/prompt.ts";
import { BrokenRule } from "./ask.ts";
import { looseText, section } from "./material.ts";

/** The two messages that a helper writes. Example turns, tool calls and a prefilled reply are the user's, and stay. */
export const draftShape = z.object({
  system: z.string().describe("The system message: the standing instructions."),
  user: z.string().describe("The last user message: the template that presents the variables."),
});
export type Draft = z.infer<typeof draftShape>;

/** A written prompt, with a sentence or two on what was done. */
export interface WrittenPrompt {
  messages: Message[];
  note: string;
}

export interface VariableRules {
  /** With none, the model chooses its own. */
  required: string[];
  /** Others that the user has named. */
  optional?: string[];
}

/** Part of the briefing of every helper that writes a prompt. */
export const PROMPT_CRAFT = `How to write the prompt:
- It is read by a capable model that knows nothing of the situation. Say what the job is, who the result is for and what a good result looks like. Give the reason for a rule where it is not obvious.
- Say exactly what to return: its form, its length, and whether anything may surround it. If answers come from a fixed set, list the set and say how to choose between close neighbours.
- Say what to do when the input is empty, ambiguous, off topic or lacks what is needed.
- Keep every requirement, label, limit and fact that the user gave, and the word JSON if they use it. Invent no company, policy or figure.
- Be as short as the job allows. Use plain sentences: no flattery, no shouting in capitals, no filler.
- Standing instructions go in "system". The data goes in "user", each variable under a short label or inside its own tags, so that it cannot be mistaken for an instruction.

Variables:
- A name in braces, like {topic}, is replaced by a value before the prompt is sent. Use every variable in the variables section, spelled exactly so, and once each unless there is a reason to repeat it.
- Any other word in braces would become a variable with no value, so write none. JSON examples with quoted keys are safe.
- With no variables section, choose the fewest variables that the job needs and name them in snake_case.
- If the prompt has messages other than its system message and its last user message, they are kept as they are. Do not repeat them.
- A history or turns message stands for a sample's conversation. Do not use its variable elsewhere. If such a prompt has no user message, leave that empty.`;

export function variablesSection(variables: string[]): string {
  return section("variables", variables.map((name) => `{${name}}`).join("\n"));
}

/** With no variables, each sample becomes the last user message, so a user turn that has its answer is an example. */
function templateIndex(messages: Message[]): number {
  const last = messages.findLastIndex(({ role }) => role === "user");
  if (messages.some(isPlaceholder) && messages[last + 1]?.role === "assistant") return -1;
  return last === messages.length - 1 || promptVariables(messages).length > 0 ? last : -1;
}

function placeDraft({ system, user }: Draft, base: Message[]): Message[] {
  const written = base.filter((message) => !isBlankMessage(message));
  const index = templateIndex(written);
  const turns = written.map(({ id: _id, ...message }): Message => message);
  // Where the rows supply the user's messages, one more would change the conversation.
  if (index >= 0 || !written.some(isPlaceholder))
    turns.splice(index < 0 ? turns.length : index, 1, { role: "user", content: user.trim() });
  turns.splice(0, written[0]?.role === "system" ? 1 : 0, { role: "system", content: system.trim() });
  return turns.filter((message) => !isBlankMessage(message));
}

/** A model that is shown an example turn last tends to hand it back as the template. */
function withoutExample(draft: Draft, base: Message[]): Draft {
  const written = base.filter((message) => !isBlankMessage(message));
  const example = templateIndex(written) < 0 && written.findLast(({ role }) => role === "user");
  return example && looseText(example.content) === looseText(draft.user) ? { ...draft, user: "" } : draft;
}

/** The variables that the prompt would have, if the draft were taken as it is. */
export function draftVariables(draft: Draft, base: Message[]): string[] {
  return promptVariables(placeDraft(draft, base));
}

/** The draft as messages. A variable that it forgot is added at the end; one that it invented breaks a rule. */
export function readDraft(
  written: Draft,
  { required, optional = [] }: VariableRules,
  base: Message[] = [],
): Message[] {
  if (!written.system.trim() && !written.user.trim()) throw new BrokenRule("The prompt is empty.");
  const draft = withoutExample(written, base);
  const used = draftVariables(draft, base);
  const invented = used.filter((name) => !required.includes(name) && !optional.includes(name));
  if (required.length > 0 && invented.length > 0)
    throw new BrokenRule(`It uses variables that the task does not have: {${invented.join("}, {")}}.`);

  const wanted = required.length + used.length > 0 ? required : [INPUT_COLUMN];
  const forgotten = wanted.filter((name) => !used.includes(name)).map((name) => `${name}:\n{${name}}`);
  const kept = base.filter((message) => !isBlankMessage(message));
  const place = kept.some(isPlaceholder) && templateIndex(kept) < 0 ? "system" : "user";
  return placeDraft({ ...draft, [place]: [draft[place].trim(), ...forgotten].join("\n\n") }, base);
}

function wording(messages: Message[]): string {
  return looseText(messages.map((message) => message.content).join(" "));
}

export function requireNew(messages: Message[], existing: Message[][]): Message[] {
  if (existing.some((other) => wording(other) === wording(messages)))
    throw new BrokenRule("It is the same as a prompt that the task already has.");
  return messages;
}

/** Room to write a prompt out again, and to add to it. */
export function rewriteTokens(messages: Message[]): number {
  return Math.min(12_000, 3000 + Math.ceil(wording(messages).length / 2));
}
