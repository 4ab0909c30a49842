import { z } from "zod";
import { formatDollars } from "../../domain/format.ts";

const CENTS_IN_A_DOLLAR = 100;

/** Amounts are dollars, for the current month in UTC. */
export const accountSummarySchema = z
  .object({
    account_type: z.enum(["user", "admin"]),
    package: z.string(),
    cost_limit: z.number(),
    next_package: z.string().nullable(),
    next_cost_limit: z.number().nullable(),
    /** On the platform's key alone. */
    llm_cost_since_billing: z.number(),
    renews_on: z.iso.date(),
    /** The state of the latest request, if there is one. */
    upgrade_request: z.enum(["pending", "approved", "declined"]).nullable(),
  })
  .meta({ id: "AccountSummary" });

export const accountUsageSchema = z
  .object({
    own_key_cost: z.number(),
    days: z.array(
      z.object({
        date: z.iso.date(),
        calls: z.number(),
        platform_cost: z.number(),
        own_key_cost: z.number(),
      }),
    ),
    models: z.array(
      z.object({
        provider: z.string(),
        model: z.string(),
        payer: z.enum(["platform", "own", "simulated"]),
        calls: z.number(),
        /** Calls whose price is unknown, which `cost` leaves out. */
        unpriced_calls: z.number(),
        input_tokens: z.number(),
        output_tokens: z.number(),
        cost: z.number(),
      }),
    ),
  })
  .meta({ id: "AccountUsage" });

export type AccountSummary = z.infer<typeof accountSummarySchema>;
export type AccountUsage = z.infer<typeof accountUsageSchema>;

/** A credit is a cent, and only whole ones count. Rounding comes first, since 0.29 * 100 is just under 29. */
export function toCredits(dollars: number): number {
  return Math.floor(Number((dollars * CENTS_IN_A_DOLLAR).toFixed(6)));
}

/** Floored to cents, so that a limit never reads higher than it is. One under a cent does not read as nothing. */
export function formatLimit(dollars: number): string {
  return formatDollars(toCredits(dollars) / CENTS_IN_A_DOLLAR || dollars);
}

/** From 0 to 100. A limit of nothing is used up from the start. */
export function percentUsed(spent: number, limit: number): number {
  return spent >= limit ? 100 : Math.min(99, Math.round((spent / limit) * 100));
}
