import { formatPoints } from "../../format.ts";
import { compareAll, type Comparison, measurePair, seenFrom, turned } from "../verdict/comparisons.ts";
import type { Attempts, CoveredPair } from "../verdict/coverage.ts";
import { type Contender, decide, type Decision } from "../verdict/decide.ts";
import type { StoppingRecord } from "./early-stop.ts";
import type { ScoredMean } from "../methods/mean-interval.ts";
import { labelOf, verdictSentence } from "../verdict/sentence.ts";
import { FINAL_ALPHA, STOPPING_ALPHA } from "./stopping-rule.ts";

type Stops = Pick<StoppingRecord, "rescored" | "stopped" | "margin">;

const NO_ROWS = { n: 0, sum: 0, squares: 0, wins: 0, losses: 0 };

function rivalOf(id: string, { rescored, stopped }: Stops): string | undefined {
  return rescored ? undefined : (stopped.find((stop) => stop.id === id)?.beaten_by ?? undefined);
}

/** Whoever beat a configuration's rival has beaten it too. */
function hasBeaten(ahead: string, behind: string, stops: Stops): boolean {
  const rival = rivalOf(behind, stops);
  return rival !== undefined && (rival === ahead || hasBeaten(ahead, rival, stops));
}

/** The scores chose where this pair ended, so no fixed-sample test holds. Its p is the bound that the rule gives. */
function cutShort(pair: CoveredPair, significant: boolean, contests: number): Comparison {
  const [p, p_adjusted] = significant ? [STOPPING_ALPHA / contests, STOPPING_ALPHA] : [1, 1];
  return { ...measurePair(pair), p, p_adjusted, p_rows: null, significant, method: "early_stop" };
}

/** The final test is among those that are left, at the rest of alpha, and corrected for every pair that began. */
export function decideStopped(configs: Contender[], pairs: CoveredPair[], stops: Stops): Decision {
  const stopped = new Set(stops.stopped.map(({ id }) => id));
  function isWhole({ a, b }: { a: string; b: string }): boolean {
    return !stopped.has(a) && !stopped.has(b);
  }
  const tested = compareAll(
    pairs.map((pair) => (isWhole(pair) ? pair : { ...pair, ...NO_ROWS })),
    FINAL_ALPHA,
  );
  const left = configs.filter(({ id }) => rivalOf(id, stops) === undefined);
  const final = decide(left, pairs, FINAL_ALPHA, tested.filter(isWhole));
  const lastLeft = left.length === 1 && stopped.size > 0 ? left[0]?.id : undefined;
  const winner = stops.rescored && stopped.size > 0 ? null : (lastLeft ?? final.winner);

  // Against a baseline the rule bets one way only, and on the baseline's pairs alone.
  const contests = stops.margin === null ? pairs.length : (configs.length - 1) / 2;
  const comparisons = pairs.flatMap((pair, index) => {
    if (isWhole(pair)) return tested[index] ?? [];
    const { a, b } = pair;
    const isSettled = a === winner || b === winner || hasBeaten(a, b, stops) || hasBeaten(b, a, stops);
    return cutShort(pair, isSettled, Math.max(1, contests));
  });
  const doubtful = seenFrom(winner ?? "", comparisons).find(({ low_coverage }) => low_coverage);
  if (doubtful) {
    return {
      comparisons,
      winner: null,
      decisive: doubtful.diff < 0 ? turned(doubtful) : doubtful,
      moreRows: null,
    };
  }
  if (lastLeft === undefined) return { ...final, winner, comparisons };
  const [narrowest = null] = seenFrom(lastLeft, comparisons)
    .map(turned)
    .sort((one, other) => one.diff - other.diff);
  return { comparisons, winner, decisive: narrowest, moreRows: null };
}

export function stoppedSentence(
  decision: Decision,
  configs: Array<Attempts & ScoredMean>,
  stops: Stops,
): string {
  const dropped = stops.stopped.filter(({ beaten_by }) => beaten_by !== null);
  if (dropped.length === 0) return verdictSentence(decision, configs);
  if (stops.rescored) {
    return "No winner: this run was stopped early under other evaluators. Run it again for a verdict under these.";
  }
  const { decisive } = decision;
  if (decisive?.method !== "early_stop" || decisive.low_coverage) {
    const labels = new Intl.ListFormat("en-US").format(dropped.map(({ id }) => labelOf(id, configs)));
    return `${verdictSentence(decision, configs)} ${labels} fell clearly behind and ${dropped.length === 1 ? "was" : "were"} dropped.`;
  }
  const lead = `${labelOf(decisive.b, configs)} beats ${labelOf(decisive.a, configs)} by about ${formatPoints(decisive.diff)} points`;
  const lastDrop = Math.max(...dropped.map(({ dropped_at_row }) => dropped_at_row ?? 0));
  const others = configs.length > 2 ? ", and beats every other configuration too" : "";
  return `${lead}${others}. That was clear after ${lastDrop.toLocaleString("en-US")} rows.`;
}
