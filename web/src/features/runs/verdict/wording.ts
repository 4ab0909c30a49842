import { formatPoints } from "@domain/format.ts";
import type { BaselineVerdict } from "@domain/stats/baselines/baseline.ts";
import type { Comparison } from "@domain/stats/verdict/comparisons.ts";
import type { RatedConfig } from "@domain/stats/verdict/run-verdict.ts";
import { formatPointRange, nameOf } from "@domain/stats/verdict/sentence.ts";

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

/** Whether the answer is another configuration than the baseline. */
export function savesMoney({ id, cheapest }: BaselineVerdict): boolean {
  return cheapest !== null && cheapest !== id;
}
