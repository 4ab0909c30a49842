import { z } from "zod";

export const spendingQuerySchema = z.object({
  month: z
    .string()
    .regex(/^[2-9]\d{3}-(0[1-9]|1[0-2])$/, "Give a month such as 2027-01")
    .optional()
    .describe("In UTC; this month when absent"),
});

/** Dollars. The sandbox's calls are left out. */
const amounts = z.object({
  calls: z.number(),
  unpriced_calls: z.number().describe("Calls whose price is unknown, which the costs leave out"),
  cost: z.number(),
  workspace_key_cost: z.number().describe("The part of `cost` that the workspace's own connections paid"),
});

export const spendingSchema = amounts
  .extend({
    month: z.string(),
    members: z.array(
      amounts.extend({
        user_id: z.guid().nullable(),
        name: z.string().nullable(),
        email: z.string().nullable(),
      }),
    ),
    tasks: z.array(
      amounts.extend({
        task_id: z.guid().nullable().describe("Null for the calls that belong to no task"),
        name: z.string().nullable(),
        gone: z.boolean().describe("The task has been deleted or moved since"),
      }),
    ),
  })
  .meta({ id: "WorkspaceSpending" });

export type Spending = z.infer<typeof spendingSchema>;
