import { z } from "zod";
import type { ChatTurn } from "../../contract/assistant/assistant.ts";
import type { Message } from "../../domain/prompts/prompt.ts";
import { findVariables } from "../../domain/prompts/template.ts";
import { ask, type Assistant } from "./ask.ts";
import {
  chatSection,
  MATERIAL_RULE,
  promptSection,
  sections,
  type TaskBrief,
  taskSection,
} from "./material.ts";
import {
  draftShape,
  draftVariables,
  PROMPT_CRAFT,
  readDraft,
  rewriteTokens,
  type VariableRules,
  variablesSection,
  type WrittenPrompt,
} from "./prompt-draft.ts";
import { askedRenaming, noteOnVariables } from "./variable-changes.ts";

const BRIEFING = `You work on a prompt together with its author. The chat section is your conversation so far, and its last \
user turn is what they want now.

With no prompt section, write the prompt that they describe. With one, edit it: make the change that they ask for, keep what \
earlier turns asked for, and leave every other sentence as it is, so that they can see what moved. If they only ask a \
question, answer it in "reply" and return the prompt unchanged. If they write a new variable in braces, you may use it. If they ask to rename a \
variable, write the new name in its place, although the variables section has the old one.

Always return the whole prompt. In "reply", say in one or two sentences what you did, and name any assumption that you had \
to make or any part of the request that you could not meet.

${PROMPT_CRAFT}

${MATERIAL_RULE}`;

const shape = z.object({ ...draftShape.shape, reply: z.string() });

export interface RefinementInput {
  task: TaskBrief;
  /** Empty to write a prompt from the chat alone. */
  messages: Message[];
  /** The variables to keep. */
  variables: string[];
  chat: ChatTurn[];
}

export function readRefinement(
  reply: z.infer<typeof shape>,
  { required, optional }: VariableRules,
  { messages, chat }: Pick<RefinementInput, "messages" | "chat">,
): WrittenPrompt {
  const used = draftVariables(reply, messages);
  const renaming = askedRenaming(chat.at(-1)?.content ?? "", required, used);
  const kept = [...required.filter((name) => !renaming.from.includes(name)), ...renaming.to];
  const restored = kept.filter((name) => !used.includes(name));
  return {
    messages: readDraft(reply, { required: kept, optional }, messages),
    note: [reply.reply, ...noteOnVariables(renaming, restored)].join(" "),
  };
}

export function refinePrompt(
  assistant: Assistant,
  { task, messages, variables, chat }: RefinementInput,
): Promise<WrittenPrompt> {
  const named = findVariables(chat.filter(({ role }) => role === "user").map(({ content }) => content));
  const rules = { required: variables.length > 0 ? variables : named, optional: named };
  return ask(assistant, {
    name: "refined_prompt",
    briefing: BRIEFING,
    material: sections(
      taskSection(task),
      promptSection(messages),
      variablesSection(rules.required),
      chatSection(chat),
    ),
    shape,
    read: (reply) => readRefinement(reply, rules, { messages, chat }),
    temperature: 0.4,
    answerTokens: rewriteTokens(messages),
  });
}
