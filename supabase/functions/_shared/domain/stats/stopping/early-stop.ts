import { z } from "zod";

const stoppedSchema = z.object({
  id: z.string(),
  rows_run: z.number().describe("Rows that had begun were finished, so this may be past dropped_at_row"),
  dropped_at_row: z.number().nullable().describe("Null for the last one left"),
  beaten_by: z.string().nullable(),
});

/** What early stopping did to a run, as the `run_summary` database function gives it. */
export const stoppingRecordSchema = z.object({
  rows: z.number(),
  repeats: z.number(),
  rescored: z
    .boolean()
    .describe("The evaluators have changed since, so the drops no longer count as defeats"),
  margin: z
    .number()
    .nullable()
    .describe("Only what fell more than this behind the baseline was dropped. Null when the best was sought"),
  stopped: z.array(stoppedSchema).describe("In the order of dropping"),
});

const savingSchema = z.object({
  calls_saved: z.number(),
  money_saved: z
    .number()
    .nullable()
    .describe("Dollars, at the average cost so far; null when that is unknown"),
});

export const earlyStopSchema = stoppingRecordSchema.extend({
  ...savingSchema.shape,
  stopped: z.array(stoppedSchema.extend(savingSchema.shape)),
});

export type StoppingRecord = z.infer<typeof stoppingRecordSchema>;
export type EarlyStop = z.infer<typeof earlyStopSchema>;
type Saving = z.infer<typeof savingSchema>;

interface Spending {
  id: string;
  results: number;
  avg_cost: number | null;
  current_judge_cost: number | null;
  evaluators: Array<{ type: string }>;
}

function savingOf({ results, avg_cost, current_judge_cost, evaluators }: Spending, outputs: number): Saving {
  const judges = evaluators.filter(({ type }) => type === "judge").length;
  const judging = judges === 0 ? 0 : current_judge_cost;
  return {
    calls_saved: outputs * (1 + judges),
    money_saved: avg_cost === null || judging === null ? null : outputs * (avg_cost + judging / results),
  };
}

function add(one: Saving, other: Saving): Saving {
  return {
    calls_saved: one.calls_saved + other.calls_saved,
    money_saved:
      one.money_saved === null || other.money_saved === null ? null : one.money_saved + other.money_saved,
  };
}

export function withSavings(record: StoppingRecord, configs: Spending[]): EarlyStop {
  const stopped = record.stopped.flatMap((stop) =>
    configs
      .filter(({ id }) => id === stop.id)
      .map((config) => ({ ...stop, ...savingOf(config, (record.rows - stop.rows_run) * record.repeats) })),
  );
  return { ...record, stopped, ...stopped.reduce<Saving>(add, { calls_saved: 0, money_saved: 0 }) };
}
