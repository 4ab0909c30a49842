import { z } from "zod";
import { REASONING_EFFORTS } from "../prompts/prompt.ts";

export const SANDBOX_PROVIDER = "sandbox";

const acceptanceSchema = z.enum(["always", "without_reasoning", "never"]);

/** Which parameters a model takes. */
export const modelRulesSchema = z.object({
  reasoning_efforts: z.array(z.enum(REASONING_EFFORTS)),
  takes_sampling: acceptanceSchema,
  takes_tools: acceptanceSchema,
  takes_penalties: z.boolean(),
  takes_stop: z.boolean(),
  takes_seed: z.boolean(),
  max_output_tokens: z.number().int().positive().nullable(),
});

/** With what the provider's dialect adds. A field that is absent sets no limit. */
const callRulesSchema = modelRulesSchema.extend({
  max_temperature: z.number().optional(),
  takes_top_p: z.boolean().optional(),
  takes_blank_stops: z.boolean().optional(),
  /** False when only a strict schema is enforced, and any other JSON format is asked for in words. */
  takes_loose_json: z.boolean().optional(),
  /** False when no schema is enforced, so each is asked for in words. */
  takes_schema: z.boolean().optional(),
  /** False when JSON is enforced only with a schema. */
  enforces_json_mode: z.boolean().optional(),
  /** True when a schema's `maxLength` is known to be taken and kept. */
  enforces_length: z.boolean().optional(),
  /** True when a reasoning effort is sent only if one is chosen. */
  effort_is_optional: z.boolean().optional(),
  /** True when it thinks whatever the effort. */
  always_thinks: z.boolean().optional(),
  /** Absent when it is not known whether it sees. */
  takes_images: z.boolean().optional(),
  /** True when a PDF is sent as it is. Otherwise its pages are sent as pictures. */
  takes_pdf: z.boolean().optional(),
  max_images: z.number().optional(),
});

/** An entry of `GET /llm-models`: a model that the caller can reach. */
export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  provider: z.string(),
  provider_name: z.string(),
  /** Exactly one entry has it, unless the list is empty. */
  default: z.boolean(),
  simulated: z.boolean(),
  /** True when the admins' catalogue has an entry under this very id. */
  catalogued: z.boolean(),
  shutdown_date: z.string().nullable(),
  successor: z.string().nullable(),
  /** Dollars for a million tokens; null when unknown. */
  price: z.object({ input: z.number(), output: z.number() }).nullable(),
  rules: callRulesSchema,
});

export type ModelRules = z.infer<typeof callRulesSchema>;
export type Model = z.infer<typeof modelSchema>;
export type UnpricedModel = Omit<Model, "price">;

const TAKES_EVERYTHING: ModelRules = {
  reasoning_efforts: [],
  takes_sampling: "always",
  takes_tools: "always",
  takes_penalties: true,
  takes_stop: true,
  takes_seed: true,
  max_output_tokens: null,
};
const PLAIN_ONLY = { takes_penalties: false, takes_seed: false };
const REASONING = { takes_sampling: "never", takes_penalties: false, takes_stop: false } as const;

/** The first match wins. An unknown member of a new family gets what every member takes. */
const FAMILIES: Array<[RegExp, Partial<ModelRules>]> = [
  [
    /^gpt-(5\.[1-9]|6(\.\d+)?-(luna|terra)|6-sol)/,
    {
      ...REASONING,
      reasoning_efforts: ["none", "low", "medium", "high", "xhigh"],
      takes_sampling: "without_reasoning",
      takes_tools: "without_reasoning",
    },
  ],
  [/^(gpt-[5-9]|o\d)/, { ...REASONING, reasoning_efforts: ["low", "medium", "high"] }],
  [/^gpt-oss/, { reasoning_efforts: ["low", "medium", "high"] }],
  [/^claude-([23]|4([-.][0-6])?-[a-z]|\w+-4([-.][0-6])?(-fast)?$)/, PLAIN_ONLY],
  [/^gemini-([12]|3(\.[01])?-)/, PLAIN_ONLY],
  [/^(claude|gemini)-/, { ...PLAIN_ONLY, takes_sampling: "never" }],
  [/\b(r1|qwq|magistral|thinking|(?<!non-)reasoning|reasoner)\b/, { always_thinks: true }],
];

const BLIND = /^(gpt-3\.5|gpt-4(-0613|-32k)?$|o[13]-mini|gpt-oss|qwq|deepseek-(chat|reasoner|r1|v3))/;
const SIGHTED = /^(gpt-(4o|4\.1|[5-9])|o\d|claude-|gemini-|sandbox-)/;

/** Whether a model sees, as far as its name tells. */
export function guessSight(model: string): Pick<ModelRules, "takes_images"> {
  const name = undated(bareName(model).replace(/:.*/, "").toLowerCase());
  if (BLIND.test(name)) return { takes_images: false };
  return SIGHTED.test(name) ? { takes_images: true } : {};
}

/** Without the date or revision of a snapshot. `private.undated` in the database is the same. */
export function undated(model: string): string {
  return model.replace(/-(\d{4}-\d\d-\d\d|\d{8}|\d\d-\d\d|\d\d-\d{4}|00\d)$/, "");
}

/** Without a router's `vendor/` prefix. */
export function bareName(model: string): string {
  return model.slice(model.lastIndexOf("/") + 1);
}

/** For a model that the catalogue lacks. A `:variant` takes what its model takes. */
export function guessRules(model: string): ModelRules {
  const name = undated(bareName(model).replace(/:.*/, "").toLowerCase());
  return { ...TAKES_EVERYTHING, ...FAMILIES.find(([pattern]) => pattern.test(name))?.[1] };
}

const PROVIDER_BY_PREFIX = [
  ["gpt-", "openai"],
  ["claude-", "anthropic"],
  ["gemini-", "google"],
  ["azure", "azure"],
  ["sandbox-", SANDBOX_PROVIDER],
] as const;

export function guessProvider(model: string): string {
  return PROVIDER_BY_PREFIX.find(([prefix]) => model.startsWith(prefix))?.[1] ?? "openai";
}
