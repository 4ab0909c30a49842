import { z } from "zod";
import { formatCount, formatPoints } from "../../format.ts";
import { SANDBOX_PROVIDER } from "../../models/model.ts";
import { configSummarySchema } from "../../runs/run-summary.ts";
import { intervalSchema, measurePair } from "../verdict/comparisons.ts";
import { cover, type CoveredPair, LEAST_COVERAGE } from "../verdict/coverage.ts";
import { formatPointRange, rowsOf, undecidedWords } from "../verdict/sentence.ts";
import { FINAL_ALPHA } from "../stopping/stopping-rule.ts";
import { ALPHA, pairSumsSchema } from "../sums.ts";

/** A finished run with its best configuration, as the `run_standings` database function gives it. */
export const contenderSchema = z.object({
  id: z.string(),
  number: z.number(),
  name: z.string(),
  rows: z.number(),
  early_stop: z.boolean(),
  /** How many its best was chosen from. */
  configs: z.number(),
  best: configSummarySchema,
  /** The run's rows, less those that early stopping spared its best. */
  best_rows: z.number(),
  version: z.number().nullable(),
  prompt_key: z.string(),
  parameters_key: z.string(),
  scoring_key: z.string().nullable(),
  /** An earlier release scored it, in a way that has been corrected since. */
  outdated: z.boolean(),
});

/** `matched` counts the rows that both runs have, scored or not. */
export const previousSumsSchema = pairSumsSchema.extend({ matched: z.number() });

export const previousComparisonSchema = z.object({
  session_id: z.string(),
  number: z.number(),
  config_id: z.string().describe("The best configuration of that session"),
  rows: z.number().describe("The rows that both bests have scored"),
  diff: z.number().describe("This session's best less that one's, on those rows"),
  ci: intervalSchema,
  p: z.number().describe("Two-sided, before correction"),
  p_adjusted: z
    .number()
    .describe("Corrected for the number of configurations that the one ahead was the best of"),
  finding: z
    .enum(["worse", "better", "unclear", "not_comparable"])
    .describe("With not_comparable, the figures say nothing about the prompts"),
  sentence: z.string(),
});

export type Contender = z.infer<typeof contenderSchema>;
export type PreviousSums = z.infer<typeof previousSumsSchema>;
export type PreviousComparison = z.infer<typeof previousComparisonSchema>;

export function isScoredAlike(one: Contender, other: Contender): boolean {
  return one.scoring_key === other.scoring_key && one.outdated === other.outdated;
}

function whyLowCoverage(run: Contender, previous: Contender, pair: CoveredPair, matched: number): string {
  const smaller = Math.min(run.rows, previous.rows);
  if (matched < LEAST_COVERAGE * smaller)
    return `the rows changed, and only ${formatCount(matched)} of ${formatCount(smaller)} are the same.`;
  const shared = `${formatCount(pair.n)} of ${rowsOf(pair.possible)} have a score in both`;
  const errors = run.best.errors + previous.best.errors;
  const isCutShort = [run, previous].some(({ best_rows, rows }) => best_rows < rows);
  if (isCutShort && errors < (1 - LEAST_COVERAGE) * pair.possible)
    return `early stopping left them with different rows, and only ${shared}.`;
  return errors > 0
    ? `too many results are errors (${formatCount(errors)}), and ${shared}.`
    : `only ${shared}.`;
}

function obstacleOf(
  run: Contender,
  previous: Contender,
  pair: CoveredPair,
  matched: number,
): string | undefined {
  if ((run.best.provider === SANDBOX_PROVIDER) !== (previous.best.provider === SANDBOX_PROVIDER))
    return "the sandbox made up the outputs of one of them.";
  // Before the evaluators, which a renamed column changes too, and re-scoring would not help.
  if (matched === 0)
    return `${whyLowCoverage(run, previous, pair, matched)} Renaming a column also does this.`;
  if (run.scoring_key !== previous.scoring_key)
    return "the evaluators changed. Re-score both to compare them.";
  if (!isScoredAlike(run, previous))
    return `run #${(run.outdated ? run : previous).number} was scored in a way that has been corrected since. Re-score it to compare them.`;
  if (pair.lowCoverage || pair.n === 0) return whyLowCoverage(run, previous, pair, matched);
  // People re-run the rows that failed, and those can only get better, also by luck.
  return pair.sum > 0 && matched < LEAST_COVERAGE * previous.rows
    ? `it has only ${formatCount(matched)} of that run's ${rowsOf(previous.rows)}, and rows that are picked for failing improve by luck alone. Run them all to see a gain.`
    : undefined;
}

/** One run's best against that of the run before, on the rows that both have. */
export function againstPrevious(run: Contender, previous: Contender, sums: PreviousSums): PreviousComparison {
  const pair = cover(sums, Math.min(run.best_rows, previous.best_rows), [run.best, previous.best]);
  const { diff, ci, p, rows } = measurePair(pair);
  // The best of many is partly the luckiest, so its lead must hold as if each of them had been tested.
  const p_adjusted = Math.min(1, p * (diff < 0 ? previous : run).configs);
  const figures = {
    session_id: previous.id,
    number: previous.number,
    config_id: previous.best.id,
    rows,
    diff,
    ci,
    p,
    p_adjusted,
  };
  const other = `the previous run (#${previous.number})`;

  const obstacle = obstacleOf(run, previous, pair, sums.matched);
  if (obstacle)
    return {
      ...figures,
      finding: "not_comparable",
      sentence: `Cannot be compared with ${other}: ${obstacle}`,
    };

  const stopsEarly = run.early_stop || previous.early_stop;
  const about = stopsEarly ? "about " : "";
  const basis = `on the ${rowsOf(rows)} that both have`;
  if (p_adjusted < (stopsEarly ? FINAL_ALPHA : ALPHA)) {
    const range = formatPointRange(diff < 0 ? [-ci[1], -ci[0]] : ci);
    const gap = `${about}${formatPoints(Math.abs(diff))} points (${range})`;
    return diff < 0
      ? { ...figures, finding: "worse", sentence: `Worse than ${other}: a real drop of ${gap} ${basis}.` }
      : { ...figures, finding: "better", sentence: `Better than ${other}: a real gain of ${gap} ${basis}.` };
  }
  const change = `${about}${diff > 0 ? "+" : ""}${formatPoints(diff)} points (${formatPointRange(ci)})`;
  const reason =
    p < ALPHA
      ? "The best of several configurations can lead by that much through luck"
      : undecidedWords({ significant: false, ci });
  return {
    ...figures,
    finding: "unclear",
    sentence: `No clear change from ${other}: ${change} ${basis}. ${reason}.`,
  };
}
