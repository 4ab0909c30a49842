import {
  messagesSchema,
  parametersSchema,
  type FixedPrompt,
  type Message,
  type Prompt,
  type PromptParameters,
  type Role,
} from "@domain/prompts/prompt.ts";
import { toolsSchema, type Tool } from "@domain/prompts/tool.ts";
import type { Row } from "../../tables.ts";

export type EditorMessage = Message & { id: string };

export interface Variant extends Omit<Row<"variants">, "messages" | "parameters" | "tools"> {
  messages: EditorMessage[];
  parameters: PromptParameters;
  tools: Tool[];
}

export type VariantChanges = Partial<Pick<Variant, "provider" | "model" | keyof Prompt>>;

export function toVariant(row: Row<"variants">): Variant {
  return {
    ...row,
    messages: messagesSchema.parse(row.messages).map((message, index) => ({ id: `m${index}`, ...message })),
    parameters: parametersSchema.parse(row.parameters),
    tools: toolsSchema.parse(row.tools),
  };
}

export function newMessage(role: Role): EditorMessage {
  // Not randomUUID, which browsers withhold from a page served over plain HTTP on a team's network.
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), role, content: "" };
}

/** A stored prompt, made ready for the editor. */
export function withMessageIds(
  // Its variables' types are the task's to say.
  {
    variable_types: _types,
    ...prompt
  }: Omit<VariantChanges, "messages"> & Pick<FixedPrompt, "messages" | "variable_types">,
): VariantChanges {
  return {
    ...prompt,
    messages: prompt.messages.map((message) => ({ ...newMessage(message.role), ...message })),
  };
}

export function firstFreePosition(variants: Array<Pick<Variant, "position">>): number {
  const taken = new Set(variants.map(({ position }) => position));
  let position = 0;
  while (taken.has(position)) position += 1;
  return position;
}
