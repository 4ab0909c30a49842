import { z } from "zod";
import { formatPoints } from "../format.ts";
import type { RunSummary } from "../runs/run-summary.ts";
import { truncate } from "../text.ts";
import { holm } from "./methods/holm.ts";
import { meanInterval } from "./methods/mean-interval.ts";
import { ALPHA, pairSumsSchema } from "./sums.ts";
import {
  type Comparison,
  comparisonSchema,
  intervalSchema,
  measurePair,
  turned,
} from "./verdict/comparisons.ts";
import { cover } from "./verdict/coverage.ts";
import { formatPointRange, labelOf, rowsOf } from "./verdict/sentence.ts";

/** No smaller slice can show a difference, so it is left out of the correction. */
export const FEWEST_ROWS = 6;
/** Of each column, as in `slice_sums`. */
export const MOST_SLICES = 100;

const identity = { column: z.string(), value: z.string(), rows: z.number() };
const meanSchema = z.object({ id: z.string(), mean: z.number().nullable(), scored: z.number() });

/** As the `slice_sums` database function gives them. */
export const sliceSumsSchema = z.array(
  z.object({
    ...identity,
    configs: z.array(meanSchema.extend({ squares: z.number() })),
    pairs: z.array(pairSumsSchema),
  }),
);

export const sliceSchema = z.object({
  ...identity,
  configs: z.array(meanSchema.extend({ ci: intervalSchema })),
  comparisons: z
    .array(
      comparisonSchema.extend({
        tested: z.boolean().describe("False with too few rows, too many errors or an early stop"),
      }),
    )
    .describe("Corrected for all the slices and pairs together"),
  warnings: z.array(z.string()).describe("Where one is really worse here, although it is no worse overall"),
});

export type Slice = z.infer<typeof sliceSchema>;
type Run = Pick<RunSummary, "pairs" | "early_stop" | "configs">;

export function sliceName({ column, value }: Pick<Slice, "column" | "value">): string {
  return `${column} is ${value === "" ? "empty" : `“${truncate(value, 60)}”`}`;
}

/** Of a comparison whose `b` is behind. */
export function describeLoss({ diff, ci, rows }: Comparison): string {
  return `${formatPoints(-diff)} points (${formatPointRange([-ci[1], -ci[0]])}) on ${rowsOf(rows)}`;
}

function warningsAbout(slice: Omit<Slice, "warnings">, { pairs, configs }: Run): string[] {
  return slice.comparisons.flatMap((comparison) => {
    const total = pairs.find(({ a, b }) => a === comparison.a && b === comparison.b)?.sum ?? 0;
    if (!comparison.significant || total * comparison.diff > 0) return [];
    const loss = comparison.diff < 0 ? comparison : turned(comparison);
    const [worse, better] = [labelOf(loss.b, configs), labelOf(loss.a, configs)];
    return `${worse} is ${total === 0 ? "level with" : "ahead of"} ${better} overall, but where ${sliceName(slice)} it is worse by ${describeLoss(loss)}.`;
  });
}

/** Where early stopping chose the last row, the tests do not hold, and nothing is significant. */
export function slicesOf(sums: z.infer<typeof sliceSumsSchema>, run: Run): Slice[] {
  const stopped = new Set(run.early_stop?.stopped.map(({ id }) => id));
  const measured = sums.map((slice) => ({
    slice,
    tests: slice.pairs.map((pair) =>
      measurePair(
        cover(
          pair,
          slice.rows,
          run.configs.filter(({ id }) => id === pair.a || id === pair.b),
        ),
      ),
    ),
  }));
  const family = measured
    .flatMap(({ tests }) => tests)
    .filter(
      ({ a, b, rows, low_coverage }) =>
        rows >= FEWEST_ROWS && !low_coverage && !stopped.has(a) && !stopped.has(b),
    );
  const adjusted = new Map(holm(family.map(({ p }) => p)).map((p, index) => [family[index], p]));
  return measured.map(({ slice: { column, value, rows, configs }, tests }) => {
    const slice = {
      column,
      value,
      rows,
      configs: run.configs.map(({ id }) => {
        const own = configs.find((config) => config.id === id) ?? { mean: null, scored: 0, squares: 0 };
        return { id, mean: own.mean, scored: own.scored, ci: meanInterval(own) };
      }),
      comparisons: tests.map((test) => {
        const p_adjusted = adjusted.get(test) ?? 1;
        return { ...test, p_adjusted, tested: adjusted.has(test), significant: p_adjusted < ALPHA };
      }),
    };
    return { ...slice, warnings: warningsAbout(slice, run) };
  });
}
