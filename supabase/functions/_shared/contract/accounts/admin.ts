import { z } from "zod";
import { modelRulesSchema } from "../../domain/models/model.ts";
import { PROVIDER_NAME } from "../../domain/models/provider.ts";

export const MOST_DOLLARS = 1_000_000;

const LARGEST_INTEGER = 2 ** 31 - 1;
const dollars = z.number().min(0).max(MOST_DOLLARS);
const shortText = z.string().trim().min(1).max(200);
const day = z.iso.date().refine((text) => text >= "1970", "Must not be before 1970");

export const chartPointSchema = z.object({ date: z.iso.date(), count: z.number() });

/** `llm_cost_since_billing` is this month's; `api_events` covers 90 days, and the rest all time. */
export const userStatsSchema = z.object({
  user_id: z.string(),
  user_email: z.string(),
  is_admin: z.boolean(),
  package: z.string(),
  cost_limit: z.number(),
  limit_override: z.number().nullable(),
  llm_cost_since_billing: z.number(),
  api_events: z.number(),
  llm_calls: z.number(),
  llm_platform_cost: z.number(),
  llm_total_cost: z.number(),
});

export const recentActionSchema = z.object({
  id: z.number(),
  user_email: z.string(),
  endpoint_path: z.string(),
  timestamp: z.string(),
});

export const upgradeRequestSchema = z.object({
  id: z.string(),
  user_email: z.string(),
  package: z.string(),
  llm_cost_since_billing: z.number(),
  created_at: z.string(),
});

/** A null override leaves the account with its package's limit. */
export const accountTermsSchema = z.strictObject({ package: shortText, limit_override: dollars.nullable() });

const editableSettings = z.strictObject({
  monthly_cap: dollars,
  invite_only: z.boolean(),
  package_limits: z.record(z.string(), dollars),
});
export const settingsChangeSchema = editableSettings.partial();
export const platformSettingsSchema = editableSettings.extend({ spent_this_month: z.number() });

/** Dollars for a million tokens, from a day on. */
const priceSchema = z.object({
  effective_from: day.default("1970-01-01"),
  input: dollars,
  cached_input: dollars.nullable().default(null),
  cache_write: dollars.nullable().default(null),
  output: dollars,
  long_context_above: z.number().int().positive().max(LARGEST_INTEGER).nullable().default(null),
  long_input_factor: z.number().min(1).max(100).default(1),
  long_output_factor: z.number().min(1).max(100).default(1),
});

const rules = modelRulesSchema.shape;

export const catalogueEntrySchema = z.object({
  provider: z.string().regex(PROVIDER_NAME, "Use lower-case letters, digits and hyphens"),
  id: shortText,
  name: shortText,
  reasoning_efforts: rules.reasoning_efforts.default([]),
  takes_sampling: rules.takes_sampling.default("always"),
  takes_tools: rules.takes_tools.default("always"),
  takes_penalties: rules.takes_penalties.default(true),
  takes_stop: rules.takes_stop.default(true),
  takes_seed: rules.takes_seed.default(true),
  max_output_tokens: z.number().int().positive().max(LARGEST_INTEGER).nullable().default(null),
  shutdown_date: day.nullable().default(null),
  successor: shortText.nullable().default(null),
  prices: z
    .array(priceSchema)
    .max(100)
    .refine(
      (prices) => new Set(prices.map((price) => price.effective_from)).size === prices.length,
      "Two prices start on the same day",
    ),
});

export type ChartPoint = z.infer<typeof chartPointSchema>;
export type UserStats = z.infer<typeof userStatsSchema>;
export type RecentAction = z.infer<typeof recentActionSchema>;
export type UpgradeRequest = z.infer<typeof upgradeRequestSchema>;
export type AccountTerms = z.infer<typeof accountTermsSchema>;
export type SettingsChange = z.infer<typeof settingsChangeSchema>;
export type PlatformSettings = z.infer<typeof platformSettingsSchema>;
export type CatalogueEntry = z.infer<typeof catalogueEntrySchema>;
