import { look } from "@domain/stats/stopping/stopping-rule.ts";
import { idOf, sumScores } from "./simulation.ts";

/** NaN is a call that failed. */
export function firstLook(scores: number[][]) {
  const rows = scores[0].map((_, row) =>
    scores.map((own) => (Number.isNaN(own[row]) ? [0, 1] : [own[row], own[row]])),
  );
  return { from: 0, evidence: null, running: scores.map(() => true), rows };
}

/** The summary of a run with no call in flight at a drop: each configuration keeps the rows up to its own. */
export function stopEarly(scores: number[][], goal?: { baseline: number; margin: number }) {
  const { drops } = look({ ...firstLook(scores), goal });
  const stopped = scores.flatMap((_, config) => {
    const drop = drops.find((each) => each.config === config);
    if (!drop && drops.length < scores.length - 1) return [];
    return {
      id: idOf(config),
      rows_run: (drop ?? drops.at(-1)).at_row,
      dropped_at_row: drop?.at_row ?? null,
      beaten_by: drop ? idOf(drop.beaten_by) : null,
    };
  });
  const kept = scores.map((own, config) =>
    own.slice(0, stopped.find(({ id }) => id === idOf(config))?.rows_run),
  );
  const size = { rows: scores[0].length, repeats: 1 };
  const early_stop = {
    ...size,
    rescored: false,
    margin: goal?.margin ?? null,
    stopped: stopped.toSorted((one, other) => one.rows_run - other.rows_run),
  };
  return { ...sumScores(kept), ...size, early_stop, drops, calls: kept.flat().length };
}
