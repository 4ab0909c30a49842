import { z } from "zod";
import { INPUT_COLUMN, type Message } from "../../domain/prompts/prompt.ts";
import { findVariables } from "../../domain/prompts/template.ts";
import { ask, type Assistant } from "./ask.ts";
import { MATERIAL_RULE, section, sections } from "./material.ts";
import { draftShape, PROMPT_CRAFT, readDraft, variablesSection } from "./prompt-draft.ts";

const BRIEFING = `Someone is starting a task in a prompt-testing tool and has typed one text. It is one of two things.

A ready prompt speaks to the model that will do the job and could be sent as it stands: "Summarise this article in three \
bullets: {article}", "You are a support agent…". However short or rough it is, it is the user's baseline and is tested \
untouched. Set "ready" to true and leave "system" and "user" empty.

A description speaks about a prompt or a product that the user wants: "I need something that sorts support tickets", \
"a bot for recipe ideas". Set "ready" to false and write that prompt.

${PROMPT_CRAFT}

${MATERIAL_RULE}`;

const shape = z.object({
  ready: z.boolean().describe("Whether the text is a ready prompt."),
  ...draftShape.shape,
});

/** The text itself as a prompt. One with no variable gets {input}. */
export function promptAsTyped(text: string): Message[] {
  const content = findVariables([text]).length > 0 ? text : `${text.trimEnd()} {${INPUT_COLUMN}}`.trimStart();
  return [{ role: "user", content }];
}

/** A ready prompt is kept as it was typed; a description becomes a prompt with the variables that it names. */
export function firstPrompt(
  assistant: Assistant,
  text: string,
): Promise<{ messages: Message[]; ready: boolean }> {
  const required = findVariables([text]);
  return ask(assistant, {
    name: "first_prompt",
    briefing: BRIEFING,
    material: sections(section("text", text), variablesSection(required)),
    shape,
    read: (reply) => {
      // A simulated model cannot write, so the user's own words make the better start.
      const ready = reply.ready || assistant.model.simulated;
      return { ready, messages: ready ? promptAsTyped(text) : readDraft(reply, { required }) };
    },
    temperature: 0.4,
    answerTokens: 3000,
  });
}
