import { z } from "zod";
import { signTestP } from "../methods/distributions.ts";
import { cohenKappa, kappaInterval } from "./kappa.ts";
import { wilsonInterval } from "../methods/mean-interval.ts";
import { panelSchema } from "./people-agreement.ts";
import { ALPHA, type Interval } from "../sums.ts";

const cellSchema = z.object({ user_passed: z.boolean(), judge_passed: z.boolean(), count: z.number() });
const earlierCellSchema = cellSchema.extend({ earlier_passed: z.boolean() });
const rubricSchema = z.object({
  id: z.string(),
  model: z.string(),
  goal: z.string(),
  instructions: z.string(),
  pass_threshold: z.number(),
});

/** A run's judge, as the `judge_agreement` database function gives it. */
export const checkedJudgeSchema = rubricSchema.extend({
  name: z.string(),
  /** The task's evaluator that it is a copy of. */
  source_id: z.string().nullish(),
  expected_column: z.string().nullable(),
  /** Against the majority of each output's graders. */
  counts: z.array(cellSchema),
  /** Against each person. */
  graders: z.array(z.object({ user_id: z.string(), counts: z.array(cellSchema) })),
  panels: z.array(panelSchema),
  earlier: z.array(rubricSchema.extend({ counts: z.array(earlierCellSchema) })),
});

export type CheckedJudge = z.infer<typeof checkedJudgeSchema>;
type Cell = z.infer<typeof cellSchema>;
type EarlierCell = z.infer<typeof earlierCellSchema>;

export interface Agreement {
  graded: number;
  agreed: number;
  /** 95%, of the share that agrees. */
  interval: Interval;
  kappa: number | null;
  kappaInterval: Interval;
  /** The judge passed what the user failed. */
  tooLenient: number;
  tooStrict: number;
}

export interface AgreementChange {
  before: Agreement;
  after: Agreement;
  /** Outputs on which the judge has come round to the user's grade, and the reverse. */
  fixed: number;
  broken: number;
  p: number;
  /** Null when the change could be luck. */
  finding: "rose" | "fell" | null;
}

function total(cells: Cell[]): number {
  return cells.reduce((sum, { count }) => sum + count, 0);
}

export function agreementOf(cells: Cell[]): Agreement {
  function count(user: boolean, judge: boolean): number {
    return total(cells.filter((cell) => cell.user_passed === user && cell.judge_passed === judge));
  }
  const [tooStrict, tooLenient] = [count(true, false), count(false, true)];
  const table = [
    [count(true, true), tooStrict],
    [tooLenient, count(false, false)],
  ];
  const graded = total(cells);
  const agreed = graded - tooStrict - tooLenient;
  return {
    graded,
    agreed,
    interval: wilsonInterval(agreed, graded),
    kappa: cohenKappa(table),
    kappaInterval: kappaInterval(table),
    tooLenient,
    tooStrict,
  };
}

/** Two judges on the same graded outputs. Only those on which they differ say which is better (McNemar's exact test). */
export function agreementChange(cells: EarlierCell[]): AgreementChange {
  const changed = cells.filter((cell) => cell.judge_passed !== cell.earlier_passed);
  const fixed = total(changed.filter((cell) => cell.judge_passed === cell.user_passed));
  const broken = total(changed) - fixed;
  const p = signTestP(fixed, broken);
  const direction = fixed > broken ? "rose" : "fell";
  return {
    before: agreementOf(cells.map((cell) => ({ ...cell, judge_passed: cell.earlier_passed }))),
    after: agreementOf(cells),
    fixed,
    broken,
    p,
    finding: p < ALPHA ? direction : null,
  };
}
