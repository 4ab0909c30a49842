import type { JsonSchema } from "@domain/prompts/response-schema.ts";

function strictObject(properties: Record<string, JsonSchema>): string {
  const required = Object.keys(properties);
  return JSON.stringify({ type: "object", properties, required, additionalProperties: false }, null, 2);
}

export const SCHEMA_TEMPLATES = [
  {
    name: "Simple Response",
    text: strictObject({
      response: { type: "string", description: "The answer to the request" },
      confidence: { type: "number", description: "From 0 (a guess) to 1 (certain)" },
    }),
  },
  {
    name: "Action-Oriented",
    text: strictObject({
      reasoning: { type: "string", description: "Why this action fits" },
      action: { type: "string", enum: ["answer", "ask", "escalate"] },
      next_steps: { type: "array", items: { type: "string" } },
    }),
  },
];
