import { z } from "zod";
import { formatCount, formatPercent } from "../../format.ts";
import { ALPHA } from "../sums.ts";

/** Each bets that a score ranks in the lowest share `low`. They are fixed: a bet fitted to the scores so far would not be fair. */
const BETS = [0.03, 0.12, 0.28, 0.5].flatMap((low) => [0.07, 0.25].map((stake) => ({ low, stake })));
/** Half of the stake goes on a fall that begins within this many calls, and the rest is spread over all later ones. */
const EARLY_CALLS = 200;
const LEVELS = 100;
const RECENT_CALLS = 50;
/** The lots alone can move the bets. An alert also needs the recent scores to be this much lower. */
const LEAST_FALL = 0.02;

/** `lot` is uniform in [0, 1), and independent of the score. */
export const scoreEventSchema = z.object({
  id: z.number(),
  version: z.number(),
  score: z.number(),
  lot: z.number(),
});

export const watchSchema = z.object({
  calls: z.number(),
  sum: z.number(),
  /** How many scores there have been of each whole percentage. */
  counts: z.array(z.number()),
  wealth: z.array(z.number()),
  recent: z.array(z.tuple([z.number(), z.number()])),
});

export const fallSchema = z.object({
  version: z.number(),
  earlier_mean: z.number(),
  recent_mean: z.number(),
  recent_calls: z.number(),
});

export type ScoreEvent = z.infer<typeof scoreEventSchema>;
export type Watch = z.infer<typeof watchSchema>;
export type Fall = z.infer<typeof fallSchema>;

function newWatch(): Watch {
  return {
    calls: 0,
    sum: 0,
    counts: Array.from({ length: LEVELS + 1 }, () => 0),
    wealth: BETS.map(() => 0),
    recent: [],
  };
}

function countBelow({ counts }: Watch, level: number): number {
  let below = 0;
  for (let lower = 0; lower < level; lower++) below += counts[lower] ?? 0;
  return below;
}

/** What is still to be staked on later moments. */
function unstaked(calls: number): number {
  return EARLY_CALLS / (EARLY_CALLS + calls);
}

function fallIn({ calls, sum, recent }: Watch): Fall | undefined {
  const latest = recent.slice(-Math.ceil(calls / 3));
  const recentSum = latest.reduce((total, [, score]) => total + score, 0);
  const [earlier_mean, recent_mean] = [
    (sum - recentSum) / (calls - latest.length),
    recentSum / latest.length,
  ];
  const lossOf = (version: number): number =>
    latest.reduce((loss, [own, score]) => loss + (own === version ? earlier_mean - score : 0), 0);
  const [version] = latest.map(([own]) => own).sort((one, other) => lossOf(other) - lossOf(one));
  if (version === undefined || !(recent_mean < earlier_mean - LEAST_FALL)) return undefined;
  // Its own calls alone, or a version that fails them all would read as a dip.
  const recent_calls = latest.filter(([own]) => own === version).length;
  const ownSum = latest.reduce((total, [own, score]) => total + (own === version ? score : 0), 0);
  return { version, earlier_mean, recent_mean: ownSum / recent_calls, recent_calls };
}

/**
 * While scores are exchangeable, each one's rank among all so far is uniform, so a bet that it ranks low is fair. The chance
 * that such bets ever multiply their wealth by 1 / alpha is at most alpha (a conformal test martingale; Vovk, 2021).
 */
export function watchForFall(earlier: Watch | null, events: ScoreEvent[]): { watch: Watch; falls: Fall[] } {
  let watch = structuredClone(earlier) ?? newWatch();
  const falls: Fall[] = [];
  for (const { version, score, lot } of events) {
    const { calls, counts } = watch;
    const level = Math.round(score * LEVELS);
    const equals = (counts[level] ?? 0) + 1;
    const rank = (countBelow(watch, level) + lot * equals) / (calls + 1);
    const fresh = (unstaked(calls) - unstaked(calls + 1)) / BETS.length;
    watch.wealth = BETS.map(
      ({ low, stake }, index) =>
        ((watch.wealth[index] ?? 0) + fresh) * (1 - stake + (rank < low ? stake / low : 0)),
    );
    counts[level] = equals;
    watch.calls++;
    watch.sum += score;
    watch.recent.push([version, score]);
    if (watch.recent.length > RECENT_CALLS) watch.recent.shift();

    const fall =
      watch.wealth.reduce((total, wealth) => total + wealth, unstaked(watch.calls)) >= 1 / ALPHA &&
      fallIn(watch);
    if (!fall) continue;
    falls.push(fall);
    watch = newWatch();
  }
  return { watch, falls };
}

export function describeFall({ version, earlier_mean, recent_mean, recent_calls }: Fall): string {
  return `Quality has fallen on version ${version}: its last ${formatCount(recent_calls)} scored calls average ${formatPercent(recent_mean)}, against ${formatPercent(earlier_mean)} before.`;
}
