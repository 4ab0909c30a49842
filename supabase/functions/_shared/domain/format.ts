export type ScoreTone = "good" | "fair" | "poor";

const USUAL_DECIMALS = 4;
const MOST_DECIMALS = 12;
const SMALLEST_COST = 1e-12;
// The mean of 0.7 and 0.9 may fall a hair short of 0.8 in binary.
const ROUNDING_SLACK = 1e-9;
const MINUTE_MS = 60_000;

/** The one format of money: cents, then up to four decimals, or as many as show two significant digits. */
export function formatDollars(dollars: number | null): string {
  if (dollars === null || !Number.isFinite(dollars)) return "unknown";
  if (dollars > 0 && dollars < SMALLEST_COST) return `<${formatDollars(SMALLEST_COST)}`;
  const needed = dollars > 0 ? 1 - Math.floor(Math.log10(dollars)) : 0;
  return dollars.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: Math.min(Math.max(needed, USUAL_DECIMALS), MOST_DECIMALS),
  });
}

/** An expected cost is rough, so from ten cents up it is given in whole cents. */
export function formatEstimate(dollars: number | null): string {
  return formatDollars(dollars === null || dollars < 0.1 ? dollars : Math.round(dollars * 100) / 100);
}

export function formatLatency(ms: number): string {
  return `${Math.round(ms)} ms`;
}

/** A score of 1 is 100 points. A value that is not 0 never reads as 0, and one short of 100 never as 100. */
export function formatPoints(score: number): string {
  const points = Math.abs(score * 100);
  const shown = points < 100 - ROUNDING_SLACK ? Math.min(points, 99.9) : points;
  const digits = points > 0 && points < 0.05 ? String(Number(points.toPrecision(1))) : shown.toFixed(1);
  return score < 0 ? `−${digits}` : digits;
}

export function formatPercent(share: number): string {
  return `${formatPoints(share)}%`;
}

export function formatPercentRange([low, high]: readonly [number, number]): string {
  return `${formatPoints(low)} to ${formatPercent(high)}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function scoreTone(score: number): ScoreTone {
  if (score >= 0.8 - ROUNDING_SLACK) return "good";
  return score >= 0.6 - ROUNDING_SLACK ? "fair" : "poor";
}

function ago(count: number, unit: string): string {
  return `${count} ${unit}${count === 1 ? "" : "s"} ago`;
}

/** A time in the future reads "Just now": the server's clock may be ahead of the browser's. */
export function relativeTime(then: Date, now: Date): string {
  const minutes = Math.floor((now.getTime() - then.getTime()) / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (minutes < 1) return "Just now";
  if (hours < 1) return ago(minutes, "minute");
  if (days < 1) return ago(hours, "hour");
  if (days === 1) return "Yesterday";
  if (days <= 6) return ago(days, "day");
  return then.toLocaleDateString("en-US", { dateStyle: "medium" });
}

export function progressPercent(run: { finished_calls: number; total_calls: number }): number {
  return run.total_calls === 0 ? 0 : Math.floor((100 * run.finished_calls) / run.total_calls);
}
