import type { SessionSummary } from "../../supabase/functions/_shared/contract/runs/session-summary.ts";
import type { Session } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { formatPercent } from "../../supabase/functions/_shared/domain/format.ts";
import { lacksRows } from "../../supabase/functions/_shared/domain/stats/verdict/comparisons.ts";
import { baselineCoverageSentence } from "../../supabase/functions/_shared/domain/stats/verdict/coverage.ts";

export type Outcome = "passed" | "failed" | "unknown";
type Config = SessionSummary["configs"][number];

interface Finding {
  outcome: Outcome;
  reason: string;
}

export interface Check extends Finding {
  config_id: string;
  label: string;
}

export interface Report {
  outcome: Outcome;
  /** One for each configuration under test. */
  checks: Check[];
  session: Session;
  summary: SessionSummary;
  /** How long the run took. */
  seconds: number;
}

/** Means are sums of floats, so one that equals the minimum can come out a hair below it. */
const ROUNDING = 1e-9;

export function percent(score: number | null): string {
  return score === null ? "none" : formatPercent(score);
}

/** A failure is certain whatever else is unknown. */
function worstOf(findings: Finding[]): Outcome {
  return (
    (["failed", "unknown"] as const).find((bad) => findings.some(({ outcome }) => outcome === bad)) ??
    "passed"
  );
}

function againstMinimum({ mean }: Config, minScore: number): Finding {
  const failed = (mean ?? 0) < minScore - ROUNDING;
  const reason = `Its mean of ${percent(mean)} ${failed ? "is below" : "meets"} the minimum of ${percent(minScore)}.`;
  return { outcome: failed ? "failed" : "passed", reason };
}

function againstBaseline(config: Config, baseline: NonNullable<SessionSummary["baseline"]>): Finding {
  const comparison = baseline.comparisons.find(({ b }) => b === config.id);
  if (!comparison?.rows) return { outcome: "unknown", reason: "It shares no scored row with the baseline." };
  if (comparison.low_coverage)
    return { outcome: "unknown", reason: baselineCoverageSentence(comparison, config, baseline) };
  const [diff, low, high] = [comparison.diff, ...comparison.ci].map((value) => (100 * value).toFixed(1));
  const gap = `${String(diff)} points (${String(low)} to ${String(high)}) on ${comparison.rows} rows`;
  if (comparison.significant && comparison.diff < 0) {
    return { outcome: "failed", reason: `It is significantly worse than the baseline: ${gap}.` };
  }
  if (baseline.errors > 0)
    return { outcome: "unknown", reason: `The baseline has errors in ${baseline.errors} results.` };
  const caveat = lacksRows(comparison) ? " These are too few rows to rule out a large gap." : "";
  return { outcome: "passed", reason: `It is not significantly worse than the baseline: ${gap}.${caveat}` };
}

function findingsFor(
  config: Config,
  session: Session,
  { baseline }: SessionSummary,
  minScore?: number,
): Finding[] {
  if (session.status !== "completed") {
    return [
      { outcome: "unknown", reason: `The run is ${session.status}. ${session.pause_reason ?? ""}`.trim() },
    ];
  }
  if (config.errors > 0)
    return [{ outcome: "unknown", reason: `${config.errors} of its ${config.results} results have errors.` }];
  return [
    ...(minScore === undefined ? [] : [againstMinimum(config, minScore)]),
    ...(baseline ? [againstBaseline(config, baseline)] : []),
  ];
}

export function applyGate(
  session: Session,
  summary: SessionSummary,
  minScore?: number,
): Omit<Report, "seconds"> {
  const checks = summary.configs
    .filter(({ id }) => id !== summary.baseline?.id)
    .map((config): Check => {
      const findings = findingsFor(config, session, summary, minScore);
      const reason = findings.map((finding) => finding.reason).join(" ") || "It was scored with no errors.";
      return { config_id: config.id, label: config.label, outcome: worstOf(findings), reason };
    });
  return { outcome: checks.length > 0 ? worstOf(checks) : "unknown", checks, session, summary };
}
