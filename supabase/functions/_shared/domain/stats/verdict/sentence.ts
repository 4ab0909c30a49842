import { formatPercent, formatPercentRange, formatPoints } from "../../format.ts";
import { LIMITS } from "../../limits.ts";
import { type Comparison, lacksRows } from "./comparisons.ts";
import { type Attempts, coverageSentence } from "./coverage.ts";
import type { Decision } from "./decide.ts";
import { meanInterval, type ScoredMean } from "../methods/mean-interval.ts";
import type { Interval } from "../sums.ts";

export interface Named {
  id: string;
  label: string;
}

export function formatPointRange([low, high]: Interval): string {
  return `${formatPoints(low)} to ${formatPoints(high)}`;
}

export function rowsOf(count: number, kind: string = ""): string {
  return `${count.toLocaleString("en-US")} ${kind}${count === 1 ? "row" : "rows"}`;
}

export function labelOf(id: string, configs: Named[]): string {
  return configs.find((config) => config.id === id)?.label ?? id;
}

/** A label such as "A" says nothing of the model, unless a grid has put it there. */
export function nameOf({ label, model }: { label: string; model: string }): string {
  return label.includes(model) ? label : `${label} · ${model}`;
}

export function undecidedWords(comparison: Pick<Comparison, "significant" | "ci">): string {
  return lacksRows(comparison) ? "Too few rows to tell" : "Too close to call";
}

function describeLowCoverage(comparison: Comparison, configs: Attempts[]): string {
  const { a, b, diff, rows } = comparison;
  const why = coverageSentence(
    comparison,
    configs.filter(({ id }) => id === a || id === b),
  );
  if (rows === 0) return `${why} No winner is named.`;
  const [behind, ahead] = [labelOf(a, configs), labelOf(b, configs)];
  const seen = diff === 0 ? `${ahead} and ${behind} tie` : `${ahead} leads by ${formatPoints(diff)} points`;
  return `${why} ${seen} on the ${rowsOf(rows)} that both have, but no winner is named.`;
}

/** About one comparison whose `b` is ahead or level. */
function describe(comparison: Comparison, moreRows: number | null, configs: Named[]): string {
  const { diff, ci, rows, significant } = comparison;
  const [behind, ahead] = [labelOf(comparison.a, configs), labelOf(comparison.b, configs)];
  const gap = `${formatPoints(diff)} points (${formatPointRange(ci)})`;
  if (rows === 0) return `No winner: ${ahead} and ${behind} have no scored row in common`;
  if (significant) return `${ahead} beats ${behind} by ${gap}`;
  if (moreRows === null) {
    const tie = `${ahead} and ${behind} tie on the ${rowsOf(rows)} that both have`;
    return `${undecidedWords(comparison)}: ${tie}, and the true gap could be ${formatPointRange(ci)} points`;
  }
  const remedy =
    rows + moreRows > LIMITS.datasetRows
      ? "no dataset is large enough to settle a gap this small"
      : `about ${rowsOf(moreRows, "more ")} would settle a gap of this size`;
  return `${undecidedWords(comparison)}: ${ahead} leads ${behind} by ${gap}, and ${remedy}`;
}

export function verdictSentence(decision: Decision, configs: Array<Attempts & ScoredMean>): string {
  const { winner, decisive, moreRows } = decision;
  const scored = configs.find(({ mean }) => mean !== null);
  if (!scored) return "No row has a score yet.";
  if (!decisive) {
    const score = `${formatPercent(scored.mean ?? 0)} (${formatPercentRange(meanInterval(scored))})`;
    return `${scored.label} scores ${score} on ${rowsOf(scored.scored)}.`;
  }
  if (decisive.low_coverage) return describeLowCoverage(decisive, configs);
  const finding = describe(decisive, moreRows, configs);
  if (winner)
    return configs.length > 2 ? `${finding}, and beats every other configuration too.` : `${finding}.`;
  return decisive.significant
    ? `No winner: ${finding}, but does not beat every other configuration.`
    : `${finding}.`;
}
