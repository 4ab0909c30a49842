import { z } from "zod";

/** The part of the error budget that all drops share, however often the rule looks. */
export const STOPPING_ALPHA = 0.02;
/** The rest of the usual 5%, for the final test. */
export const FINAL_ALPHA = 0.03;

/** The shares of its wealth that each bet stakes on every row: small ones find small gaps, and large ones large. */
const STAKES = [0.03, 0.1, 0.25, 0.5, 0.75, 0.95];
/** A bet this poor is written off, which can only make the rule more careful, and keeps the stored numbers short. */
const RUIN = 1e-12;

/** A row's score for one configuration. A call that failed could have scored anything, so the two then differ. */
const scoreRangeSchema = z.tuple([z.number(), z.number()]);

/** The rows that have been finished since the last look. Configurations are known by their positions. */
export const lookSchema = z.object({
  /** How many rows earlier looks have seen. */
  from: z.number(),
  /** What the last look left; null at the first. */
  evidence: z.array(z.number()).nullable(),
  running: z.array(z.boolean()),
  /** Absent when the best is sought. */
  goal: z.object({ baseline: z.number(), margin: z.number() }).nullish(),
  rows: z.array(z.array(scoreRangeSchema)),
});
export type Look = z.infer<typeof lookSchema>;

export interface Drop {
  config: number;
  beaten_by: number;
  /** How many rows it took. */
  at_row: number;
}

export interface Findings {
  /** The wealth of every bet, for every ordered pair. */
  evidence: number[];
  drops: Drop[];
}

/** Settles a pair's bets on one row, and gives their mean wealth: the e-value. */
function settle(evidence: number[], pair: number, difference: number): number {
  let index = pair * STAKES.length;
  let total = 0;
  for (const stake of STAKES) {
    const wealth = (evidence[index] ?? 0) * (1 + stake * difference);
    evidence[index++] = wealth < RUIN ? 0 : wealth;
    total += wealth;
  }
  return total / STAKES.length;
}

/**
 * Bets on each configuration against each other one, row by row. If it is no better, the bets are at best fair, so
 * the chance that they ever multiply their wealth by 1 / alpha is at most alpha (Ville's inequality).
 * With a baseline, only it is bet on, and only for what it leads by beyond the margin.
 * The findings depend on the order of the rows alone, and not on how looks divide them.
 */
export function look({ from, evidence: earlier, running, goal, rows }: Look): Findings {
  const count = running.length;
  const enough = ((goal ? 1 : count) * (count - 1)) / STOPPING_ALPHA;
  const margin = goal?.margin ?? 0;
  const evidence = earlier ? [...earlier] : Array.from({ length: count * count * STAKES.length }, () => 1);
  const left = new Set(running.flatMap((isRunning, config) => (isRunning ? [config] : [])));
  const drops: Drop[] = [];

  for (const [index, row] of rows.entries()) {
    for (const behind of left) {
      for (const ahead of goal ? [goal.baseline] : left) {
        if (ahead === behind) continue;
        // A failed call counts against the bet, so no drop rests on what it would have scored.
        const lead = (row[ahead]?.[0] ?? 0) - (row[behind]?.[1] ?? 1);
        // Scaled, so that no bet can lose more than its stake.
        const difference = (lead - margin) / (1 + margin);
        if (difference === 0 || settle(evidence, ahead * count + behind, difference) < enough) continue;
        drops.push({ config: behind, beaten_by: ahead, at_row: from + index + 1 });
        left.delete(behind);
        break;
      }
    }
  }
  return { evidence, drops };
}
