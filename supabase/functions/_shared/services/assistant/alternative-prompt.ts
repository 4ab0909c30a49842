import { z } from "zod";
import { type Message, requiredColumns } from "../../domain/prompts/prompt.ts";
import { findVariables } from "../../domain/prompts/template.ts";
import { ask, type Assistant } from "./ask.ts";
import {
  type Goal,
  goalsSection,
  MATERIAL_RULE,
  promptSection,
  section,
  sections,
  type TaskBrief,
  taskSection,
} from "./material.ts";
import {
  draftShape,
  PROMPT_CRAFT,
  readDraft,
  requireNew,
  rewriteTokens,
  variablesSection,
  type WrittenPrompt,
} from "./prompt-draft.ts";

const BRIEFING = `You write a challenger to a prompt. Both will run on the same samples and be scored by the same goals, so \
the comparison teaches something only if yours does the same job in a really different way.

First find the prompt's likeliest weakness. Then choose one approach that addresses it, for example: explicit decision \
criteria in place of a bare request; an order of steps; a short invented example; a clearer picture of the reader; or far \
fewer words, if the prompt is bloated. A paraphrase is not an approach, and neither is one that an other-prompt section \
already takes. If there is a request section, it is the user's wish and decides the approach.

The output must keep its form: the same labels, fields, language and limits, with no reasoning added around it, because the \
same checks will read it.

In "approach", tell the user in one or two sentences what you changed and why it might score better.

${PROMPT_CRAFT}

${MATERIAL_RULE}`;

const shape = z.object({ approach: z.string(), ...draftShape.shape });

export interface AlternativeInput {
  task: TaskBrief;
  messages: Message[];
  /** The task's other prompts, which the new one must differ from too. */
  others?: Message[][];
  goals?: Goal[];
  hint?: string;
}

export function alternativePrompt(
  assistant: Assistant,
  { task, messages, others = [], goals = [], hint = "" }: AlternativeInput,
): Promise<WrittenPrompt> {
  const variables = { required: requiredColumns(messages), optional: findVariables([hint]) };
  return ask(assistant, {
    name: "alternative_prompt",
    briefing: BRIEFING,
    material: sections(
      taskSection(task),
      promptSection(messages),
      ...others.slice(-3).map((other) => promptSection(other, "other-prompt")),
      goalsSection(goals),
      variablesSection(variables.required),
      section("request", hint),
    ),
    shape,
    read: (reply) => ({
      messages: requireNew(readDraft(reply, variables, messages), [messages, ...others]),
      note: reply.approach,
    }),
    temperature: 0.8,
    answerTokens: rewriteTokens(messages),
  });
}
