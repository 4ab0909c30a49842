import { formatCount, formatPoints } from "@domain/format.ts";
import type { BaselineVerdict } from "@domain/stats/baseline.ts";
import type { Comparison } from "@domain/stats/comparisons.ts";
import type { RatedConfig } from "@domain/stats/run-verdict.ts";
import { formatPointRange } from "@domain/stats/sentence.ts";

/** A label such as "A" says nothing of the model, unless a grid has put it there. */
export function nameOf({ label, model }: { label: string; model: string }): string {
  return label.includes(model) ? label : `${label} · ${model}`;
}

export function nameById(id: string, configs: RatedConfig[]): string {
  const config = configs.find((one) => one.id === id);
  return config ? nameOf(config) : "";
}

export function formatGap({ diff, ci, rows, method }: Comparison): string {
  const about = method === "early_stop" ? "about " : "";
  return rows === 0
    ? "No row in common"
    : `${about}${diff > 0 ? "+" : ""}${formatPoints(diff)} (${formatPointRange(ci)})`;
}

export function formatP(p: number, method: Comparison["method"]): string {
  if (method === "early_stop") return p < 1 ? `≤ ${Number(p.toPrecision(2))}` : "–";
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

export function costAgainst(cost: number | null, baselineCost: number | null): string | null {
  if (cost === null || !baselineCost) return null;
  const percent = Math.round((cost / baselineCost - 1) * 100);
  if (percent === 0) return "about the same";
  return `${formatCount(Math.abs(percent))}% ${percent < 0 ? "less" : "more"}`;
}

export function cheapestSentence(baseline: BaselineVerdict, configs: RatedConfig[]): string {
  const within = `no more than ${formatPoints(baseline.margin)} points worse than the baseline`;
  const cheapest = configs.find(({ id }) => id === baseline.cheapest);
  if (cheapest) {
    const cost = costAgainst(cheapest.avg_cost, baseline.avg_cost);
    return `${nameOf(cheapest)} is the cheapest that is ${within}.${cost ? ` It costs ${cost}.` : ""}`;
  }
  const [nearest] = baseline.comparisons
    .filter(({ rows }) => rows > 0)
    .sort((one, other) => other.worst - one.worst);
  if (!nearest) return "No configuration shares a scored row with the baseline.";
  const name = nameById(nearest.b, configs);
  if (nearest.no_worse) return `${name} is ${within}, but its cost is unknown.`;
  const remedy = nearest.diff > -baseline.margin ? " More rows would narrow that." : "";
  return `Nothing is shown to be within ${formatPoints(baseline.margin)} points of the baseline: even ${name} could be ${formatPoints(-nearest.worst)} points worse.${remedy}`;
}
