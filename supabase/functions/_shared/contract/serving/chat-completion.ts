import { z } from "zod";
import { asText } from "../../domain/datasets/sample-value.ts";
import { LIMITS } from "../../domain/limits.ts";
import { parametersSchema, REASONING_EFFORTS } from "../../domain/prompts/prompt.ts";
import { toolSchema } from "../../domain/prompts/tool.ts";

// OpenAI's shapes, as far as a saved prompt can honour them.

const { temperature, maxTokens, topP, frequencyPenalty, seed } = parametersSchema.shape;
const jsonObject = z
  .custom<Record<string, unknown>>((value) => typeof value === "object" && value !== null)
  .meta({ type: "object" });

export const chatRequestSchema = z.object({
  model: z.string().describe("prompt:ID, or prompt:ID@VERSION"),
  messages: z.array(jsonObject).max(LIMITS.conversationMessages).default([]),
  variables: z.record(z.string(), z.unknown().transform(asText)).default({}),
  user: z.string().max(1000).nullish().describe("Keeps one version in an experiment"),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  tools: z
    .array(z.object({ type: z.literal("function"), function: toolSchema.omit({ result: true }) }))
    .max(LIMITS.promptTools)
    .nullish(),
  tool_choice: z
    .union([
      z.enum(["none", "auto", "required"]),
      z.object({ type: z.literal("function"), function: z.object({ name: z.string() }) }),
    ])
    .nullish(),
  response_format: z
    .union([
      z.object({ type: z.enum(["text", "json_object"]) }),
      z.object({ type: z.literal("json_schema"), json_schema: z.object({ schema: jsonObject }) }),
    ])
    .nullish(),
  max_tokens: maxTokens.unwrap().nullish(),
  max_completion_tokens: maxTokens.unwrap().nullish(),
  temperature: temperature.unwrap().nullish(),
  top_p: topP.unwrap().nullish(),
  frequency_penalty: frequencyPenalty.unwrap().nullish(),
  presence_penalty: frequencyPenalty.unwrap().nullish(),
  stop: z.union([z.string().min(1).max(200), parametersSchema.shape.stopSequences.unwrap()]).nullish(),
  seed,
  reasoning_effort: z.enum(REASONING_EFFORTS).nullish(),
  n: z.literal(1).nullish(),
});

export const chatCompletionSchema = z
  .object({
    id: z.guid().describe("The call's id, which feedback goes to"),
    object: z.literal("chat.completion"),
    created: z.number(),
    model: z.string().describe("With the version that answered"),
    choices: z.array(
      z.object({
        index: z.number(),
        message: z.object({
          role: z.literal("assistant"),
          content: z.string().nullable(),
          refusal: z.string().nullable(),
          tool_calls: z
            .array(
              z.object({
                id: z.string(),
                type: z.literal("function"),
                function: z.object({ name: z.string(), arguments: z.string() }),
              }),
            )
            .optional(),
        }),
        finish_reason: z.enum(["stop", "length", "tool_calls"]),
        logprobs: z.null(),
      }),
    ),
    usage: z
      .object({
        prompt_tokens: z.number(),
        completion_tokens: z.number(),
        total_tokens: z.number(),
        prompt_tokens_details: z.object({ cached_tokens: z.number() }),
        completion_tokens_details: z.object({ reasoning_tokens: z.number() }),
      })
      .optional(),
  })
  .meta({ id: "ChatCompletion" });

export const chatModelSchema = z.object({
  id: z.string(),
  object: z.literal("model"),
  created: z.number(),
  owned_by: z.string(),
  name: z.string(),
});

export const chatErrorSchema = z
  .object({
    error: z.object({ message: z.string(), type: z.string(), param: z.null(), code: z.string().nullable() }),
  })
  .meta({ id: "ChatError" });

export type ChatRequest = z.infer<typeof chatRequestSchema>;
export type ChatCompletion = z.infer<typeof chatCompletionSchema>;
