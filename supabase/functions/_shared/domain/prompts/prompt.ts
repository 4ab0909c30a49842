import { z } from "zod";
import { LIMITS } from "../limits.ts";
import { fillTemplate, findVariables, valueOf } from "./template.ts";
import { toolsSchema } from "./tool.ts";

export const ROLES = ["system", "user", "assistant", "tool"] as const;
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
});

/** Everything but the model that decides what is sent. */
export const promptSchema = z.object({
  messages: messagesSchema,
  parameters: parametersSchema,
  tools: toolsSchema,
  response_format: z.enum(RESPONSE_FORMATS),
  response_schema: z.string(),
});

export type Role = (typeof ROLES)[number];
export type ReasoningEffort = (typeof REASONING_EFFORTS)[number];
export type ResponseFormat = (typeof RESPONSE_FORMATS)[number];
export type ToolCall = z.infer<typeof toolCallSchema>;
export type Message = z.infer<typeof messageSchema>;
export type PromptParameters = z.infer<typeof parametersSchema>;
export type Prompt = z.infer<typeof promptSchema>;
export type RowValues = Record<string, string>;

export const DEFAULT_PARAMETERS: PromptParameters = parametersSchema.parse({});

export function promptVariables(messages: Message[]): string[] {
  return findVariables(messages.map((message) => message.content));
}

/** What a sample must fill for this prompt. Each is a column, or a path into one. */
export function requiredColumns(messages: Message[]): string[] {
  const variables = promptVariables(messages);
  return variables.length > 0 ? variables : [INPUT_COLUMN];
}

/** A blank message is a box that the editor left empty; a tool's blank answer is still an answer. */
export function isBlankMessage(message: Message): boolean {
  return message.content.trim() === "" && message.role !== "tool" && !message.toolCalls?.length;
}

export const INCOMPLETE_PROMPT = "select a model and provide at least one message.";

export function hasText({ messages }: { messages: Message[] }): boolean {
  return !messages.every(isBlankMessage);
}

export function fillMessages(messages: Message[], values: RowValues): Message[] {
  const filled = messages
    .filter((message) => !isBlankMessage(message))
    .map((message) => ({ ...message, content: fillTemplate(message.content, values) }));
  if (promptVariables(messages).length > 0) return filled;
  const input = valueOf(values, INPUT_COLUMN) ?? "";
  return input === "" ? filled : [...filled, { role: "user", content: input }];
}

/** 0 is A, 25 is Z, 26 is AA. */
export function variantLabel(position: number): string {
  const letter = String.fromCharCode(65 + (position % 26));
  return position < 26 ? letter : variantLabel(Math.floor(position / 26) - 1) + letter;
}

export function variantTitle(position: number): string {
  return `Prompt ${variantLabel(position)}`;
}
