import { z } from "zod";
import { LIMITS } from "../limits.ts";
import { findVariables } from "./template.ts";
import { type Tool, toolsSchema } from "./tool.ts";
import { fileTypesSchema } from "./variable.ts";

export const SENT_ROLES = ["system", "user", "assistant", "tool"] as const;
/** A message of one of these is a variable, and stands for the messages that the variable holds. */
export const PLACEHOLDER_ROLES = ["history", "turns"] as const;
export const ROLES = [...SENT_ROLES, ...PLACEHOLDER_ROLES] as const;
export const REASONING_EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh"] as const;
export const RESPONSE_FORMATS = ["text", "json", "schema"] as const;

/** A prompt with no variables gets this column as its last user message. */
export const INPUT_COLUMN = "input";

export const toolCallSchema = z.object({
  id: z.string().min(1),
  name: z.string().min(1),
  arguments: z.string(),
  /** Gemini's thought signature, which it wants back with a call that it made. */
  signature: z.string().optional(),
});

export const messageSchema = z.object({
  id: z.string().max(200).optional(),
  role: z.enum(ROLES),
  content: z.string(),
  toolCalls: z.array(toolCallSchema).optional(),
  toolCallId: z.string().optional(),
});
export const messagesSchema = z.array(messageSchema).max(LIMITS.promptMessages);

export const parametersSchema = z.object({
  temperature: z.number().min(0).max(2).default(0.7),
  maxTokens: z.number().int().min(1).max(LIMITS.outputTokens).default(512),
  topP: z.number().min(0).max(1).default(1),
  frequencyPenalty: z.number().min(-2).max(2).default(0),
  presencePenalty: z.number().min(-2).max(2).default(0),
  stopSequences: z.array(z.string().min(1).max(200)).max(4).default([]),
  seed: z.number().int().nullish(),
  /** Unset means the least that the model allows. */
  reasoningEffort: z.enum(REASONING_EFFORTS).nullish(),
  /** The most calls in one turn, where tools have results. It is never sent. */
  maxSteps: z.number().int().min(1).max(LIMITS.conversationCalls).optional(),
});

/** Everything but the model that decides what is sent. */
export const promptSchema = z.object({
  messages: messagesSchema,
  parameters: parametersSchema,
  tools: toolsSchema,
  response_format: z.enum(RESPONSE_FORMATS),
  response_schema: z.string(),
});

/** As it is run or saved: with its task's image and file variables, which a variant does not hold itself. */
export const fixedPromptSchema = promptSchema.extend({ variable_types: fileTypesSchema.nullish() });

export type Role = (typeof ROLES)[number];
export type ReasoningEffort = (typeof REASONING_EFFORTS)[number];
export type ResponseFormat = (typeof RESPONSE_FORMATS)[number];
export type ToolCall = z.infer<typeof toolCallSchema>;
export type Message = z.infer<typeof messageSchema>;
export type PromptParameters = z.infer<typeof parametersSchema>;
export type Prompt = z.infer<typeof promptSchema>;
export type FixedPrompt = z.infer<typeof fixedPromptSchema>;
export type RowValues = Record<string, string>;

export const DEFAULT_PARAMETERS: PromptParameters = parametersSchema.parse({});

function resultVariables(tools: Tool[]): string[] {
  return findVariables(tools.map(({ result = "" }) => result));
}

export function promptVariables(messages: Message[], tools: Tool[] = []): string[] {
  return [...new Set([...findVariables(messages.map(({ content }) => content)), ...resultVariables(tools)])];
}

/** What a sample must fill for this prompt. Each is a column, or a path into one. */
export function requiredColumns(messages: Message[], tools: Tool[] = []): string[] {
  const variables = promptVariables(messages);
  return [...new Set([...(variables.length > 0 ? variables : [INPUT_COLUMN]), ...resultVariables(tools)])];
}

export function isPlaceholder({ role }: Pick<Message, "role">): boolean {
  return role === "history" || role === "turns";
}

/** A blank message is a box that the editor left empty; a tool's blank answer is still an answer. */
export function isBlankMessage(message: Message): boolean {
  return message.content.trim() === "" && message.role !== "tool" && !message.toolCalls?.length;
}

export const INCOMPLETE_PROMPT = "select a model and provide at least one message.";

export function hasText({ messages }: { messages: Message[] }): boolean {
  return !messages.every(isBlankMessage);
}

/** A new task starts with an empty prompt A. It is left out of a run once another prompt has been written. */
export function withoutEmptyStarter<Variant extends { messages: Message[] }>(
  variants: Variant[],
  positionOf: (variant: Variant) => number,
): Variant[] {
  return variants.some(hasText)
    ? variants.filter((variant) => positionOf(variant) > 0 || hasText(variant))
    : variants;
}

/** 0 is A, 25 is Z, 26 is AA. */
export function variantLabel(position: number): string {
  const letter = String.fromCharCode(65 + (position % 26));
  return position < 26 ? letter : variantLabel(Math.floor(position / 26) - 1) + letter;
}

export function variantTitle(position: number): string {
  return `Prompt ${variantLabel(position)}`;
}
