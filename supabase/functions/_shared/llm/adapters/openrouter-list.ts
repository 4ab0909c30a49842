import { z } from "zod";
import type { ModelRules } from "../../domain/models/model.ts";
import { REASONING_EFFORTS } from "../../domain/prompts/prompt.ts";
import type { Listing, Quote } from "./adapter.ts";

const optional = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> =>
  schema.optional().catch(undefined);

/** Dollars a token, as text. "-1" stands for a price that varies. */
const perMillion = z
  .string()
  .regex(/^\d(\.\d{1,30})?$/)
  .transform((dollars) => Number(`${dollars}e6`));

const pricingSchema = z.object({
  prompt: perMillion,
  completion: perMillion,
  input_cache_read: optional(perMillion),
  input_cache_write: optional(perMillion),
  internal_reasoning: optional(perMillion),
  request: optional(perMillion),
});

const entrySchema = z.object({
  pricing: z.unknown().optional(),
  supported_parameters: optional(z.array(z.string())),
  architecture: optional(z.object({ input_modalities: z.array(z.string()) })),
  top_provider: optional(z.object({ max_completion_tokens: z.number().int().positive() })),
  reasoning: optional(
    z.object({
      supported_efforts: optional(z.array(z.string())),
      mandatory: optional(z.boolean()),
      default_enabled: optional(z.boolean()),
    }),
  ),
});
type Entry = z.infer<typeof entrySchema>;

function quoteOf(pricing: unknown): Quote {
  const rates = pricingSchema.safeParse(pricing).data;
  // A fee for each request is no price for tokens.
  if (!rates || rates.request) return {};
  return {
    input: rates.prompt,
    output: Math.max(rates.completion, rates.internal_reasoning ?? 0),
    cached_input: rates.input_cache_read,
    // Gemini's entry holds only the fee for storage, which is less than the input's price.
    cache_write: rates.input_cache_write && Math.max(rates.input_cache_write, rates.prompt),
  };
}

function effortRules({ reasoning }: Entry, known: ModelRules): Partial<ModelRules> {
  const { supported_efforts: listed, mandatory, default_enabled } = reasoning ?? {};
  if (!listed && known.reasoning_efforts.length > 0) return {};
  const efforts = REASONING_EFFORTS.filter((effort) =>
    (listed ?? ["low", "medium", "high"]).includes(effort),
  );
  // The least effort must not make a model think that otherwise would not.
  const isLeastSafe = efforts.includes("none") || mandatory || default_enabled;
  return { reasoning_efforts: efforts, effort_is_optional: !isLeastSafe };
}

/** With `require_parameters`, a parameter that is not listed leaves no endpoint to route to, and gives a 404. */
function rulesOf(entry: Entry, known: ModelRules): Partial<ModelRules> {
  const takes = (name: string): boolean => entry.supported_parameters?.includes(name) ?? false;
  const inputs = entry.architecture?.input_modalities;
  return {
    ...(takes("reasoning") || takes("reasoning_effort")
      ? effortRules(entry, known)
      : { reasoning_efforts: [] }),
    takes_sampling: takes("temperature") ? known.takes_sampling : "never",
    takes_top_p: takes("top_p") && known.takes_top_p !== false,
    takes_penalties: takes("frequency_penalty") && takes("presence_penalty") && known.takes_penalties,
    takes_stop: takes("stop") && known.takes_stop,
    takes_seed: takes("seed") && known.takes_seed,
    takes_tools: takes("tools") ? "always" : "never",
    ...(inputs && { takes_images: inputs.includes("image"), takes_pdf: inputs.includes("file") }),
    takes_schema: takes("structured_outputs"),
    takes_loose_json: takes("response_format"),
    max_output_tokens: known.max_output_tokens ?? entry.top_provider?.max_completion_tokens ?? null,
  };
}

export function readListing(listed: unknown): Listing {
  const { pricing, ...entry } = entrySchema.parse(listed);
  return {
    ...(pricing !== undefined && { quote: quoteOf(pricing) }),
    ...(entry.supported_parameters && { rules: (known) => rulesOf(entry, known) }),
  };
}
