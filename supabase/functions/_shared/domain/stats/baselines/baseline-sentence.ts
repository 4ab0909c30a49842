import { formatCount, formatPoints } from "../../format.ts";
import type { Comparison } from "../verdict/comparisons.ts";
import { byCost, type Priced } from "./non-inferiority.ts";
import { nameOf } from "../verdict/sentence.ts";

/** A configuration, with how it fares against the baseline. */
export interface Challenger extends Priced, Pick<Comparison, "diff" | "rows" | "method"> {
  label: string;
  model: string;
  worst: number;
  no_worse: boolean;
}

interface Findings {
  baseline: Priced;
  /** Those whose comparison covers enough rows. */
  challengers: Challenger[];
  cheapest: Priced | undefined;
  margin: number;
}

export function costAgainst(cost: number | null, baselineCost: number | null): string | null {
  if (cost === null || !baselineCost) return null;
  const ratio = cost / baselineCost;
  if (ratio >= 2) return `${formatCount(Number(ratio.toFixed(1)))} times as much`;
  const percent = Math.round((ratio - 1) * 100);
  if (percent === 0) return "about the same";
  return `${formatCount(Math.abs(percent))}% ${percent < 0 ? "less" : "more"}`;
}

/** The one that came nearest without being shown to be no worse, if more rows could still show it. */
function openQuestion(challengers: Challenger[], margin: number, why: string): string[] {
  const [nearest] = challengers
    .filter(({ no_worse, diff }) => !no_worse && diff > -margin)
    .sort((one, other) => other.worst - one.worst);
  if (!nearest) return [];
  const doubt =
    nearest.method === "early_stop"
      ? `early stopping ended its comparison after ${formatCount(nearest.rows)} rows. Run it again with this baseline and margin.`
      : `it could be ${formatPoints(-nearest.worst)} points worse. More rows would narrow that.`;
  return [`${nameOf(nearest)} ${why}, but ${doubt}`];
}

function withUnknownCost({ challengers, margin }: Findings, within: string): string[] {
  const [shown] = byCost(challengers.filter(({ no_worse }) => no_worse));
  if (shown)
    return [
      `${nameOf(shown)} is ${within}, but the baseline's cost is unknown, so none is called the cheapest.`,
    ];
  return [`Nothing is shown to be ${within}.`, ...openQuestion(challengers, margin, "comes nearest")];
}

/** A model that is retiring must be replaced, even by a dearer one. */
function nextBest({ baseline, challengers }: Findings): string[] {
  const [shown] = byCost(challengers.filter(({ no_worse }) => no_worse));
  if (!shown || shown.avg_cost === null) return [];
  return [
    `${nameOf(shown)} is within the margin, but costs ${costAgainst(shown.avg_cost, baseline.avg_cost) ?? "no less"}.`,
  ];
}

/** It may well be the cheapest, as a local model is. */
function unpriced(challengers: Challenger[]): string[] {
  return challengers
    .filter(({ no_worse, avg_cost }) => no_worse && avg_cost === null)
    .map((one) => `${nameOf(one)} is within the margin, but its cost is unknown.`);
}

export function baselineSentence(findings: Findings): string {
  const { baseline, challengers, cheapest, margin } = findings;
  const within = `no more than ${formatPoints(margin)} points worse than the baseline`;
  if (challengers.length === 0)
    return "Nothing is recommended: no configuration shares enough scored rows with the baseline.";
  if (!cheapest) return withUnknownCost(findings, within).join(" ");

  const cheaper = challengers.filter(({ avg_cost }) => (avg_cost ?? Infinity) < (cheapest.avg_cost ?? 0));
  const chosen = challengers.find(({ id }) => id === cheapest.id);
  const sentences = chosen
    ? [
        `${nameOf(chosen)} is the cheapest that is ${within}.`,
        `It costs ${costAgainst(chosen.avg_cost, baseline.avg_cost) ?? "less"}.`,
        ...openQuestion(cheaper, margin, "costs less still"),
      ]
    : [
        `The baseline stays the choice: nothing cheaper is shown to be within ${formatPoints(margin)} points of it.`,
        ...openQuestion(cheaper, margin, "costs less"),
        ...nextBest(findings),
      ];
  return [...sentences, ...unpriced(challengers)].join(" ");
}
