import { z } from "zod";

const contentParts = z
  .array(z.object({ text: z.string().optional() }))
  .transform((parts) => parts.map((part) => part.text ?? "").join("\n"));

const message = z.object({
  role: z.string(),
  content: z
    .union([z.string(), contentParts])
    .nullish()
    .transform((text) => text ?? ""),
});

const responseFormat = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["text", "json_object"]) }),
  z.object({
    type: z.literal("json_schema"),
    json_schema: z.object({ schema: z.record(z.string(), z.unknown()) }),
  }),
]);

/** The fields of a chat completion request that shape the sandbox's answer. Any other is ignored. */
export const chatRequest = z.object({
  model: z.string(),
  messages: z.array(message).min(1),
  response_format: responseFormat.nullish(),
  tools: z
    .array(
      z.object({
        function: z.object({
          name: z.string(),
          description: z.string().optional(),
          parameters: z.unknown().optional(),
        }),
      }),
    )
    .nullish(),
  temperature: z.number().nullish(),
  top_p: z.number().nullish(),
  seed: z.number().nullish(),
  max_completion_tokens: z.int().positive().nullish(),
  max_tokens: z.int().positive().nullish(),
  stop: z.union([z.string(), z.array(z.string()).max(16)]).nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).nullish(),
});

export type ChatRequest = z.infer<typeof chatRequest>;
