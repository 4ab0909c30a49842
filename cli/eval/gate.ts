import type { SessionSummary } from "../../supabase/functions/_shared/contract/runs/session-summary.ts";
import type { Session } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { formatPercent } from "../../supabase/functions/_shared/domain/format.ts";
import { SANDBOX_PROVIDER } from "../../supabase/functions/_shared/domain/models/model.ts";
import { lacksRows } from "../../supabase/functions/_shared/domain/stats/verdict/comparisons.ts";
import { baselineCoverageSentence } from "../../supabase/functions/_shared/domain/stats/verdict/coverage.ts";
import type { Slice } from "../../supabase/functions/_shared/domain/stats/slices.ts";
import { isHeadToHeadOnly } from "../../supabase/functions/_shared/domain/stats/verdict/run-verdict.ts";
import { type Finding, headToHeadFindings, type Outcome, sliceFinding } from "./finer-gates.ts";

export type { Outcome };
type Config = SessionSummary["configs"][number];

export interface Check extends Finding {
  config_id: string;
  label: string;
}

export interface WorstRow {
  config_id: string;
  label: string;
  /** Its place in the dataset, from 1. */
  number: number;
  values: Record<string, string>;
  output: string | null;
  context: string | null;
  score: number | null;
  /** The error, or what each evaluator that it failed said. */
  reasons: string[];
}

/** What a configuration is compared with, or why it is compared with nothing. */
export type Standard = SessionSummary["baseline"] | string;

export interface Report {
  outcome: Outcome;
  /** One for each configuration under test. */
  checks: Check[];
  session: Session;
  summary: SessionSummary;
  /** How long the run took. */
  seconds: number;
  worst_rows?: WorstRow[];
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

function againstMinimum(
  { id, mean, ci: [low, high], scored }: Config,
  { early_stop }: SessionSummary,
  minScore: number,
): Finding {
  // Its scores decided when it stopped, so its mean is biased, and of a few rows.
  if (
    early_stop?.stopped.some((stop) => stop.id === id && stop.rows_run < early_stop.rows) &&
    low < minScore &&
    minScore <= high
  )
    return {
      outcome: "unknown",
      reason: `It stopped after ${scored} rows, too few to hold against the minimum of ${percent(minScore)}. Run it without early stopping.`,
    };
  const failed = (mean ?? 0) < minScore - ROUNDING;
  const reason = `Its mean of ${percent(mean)} ${failed ? "is below" : "meets"} the minimum of ${percent(minScore)}.`;
  return { outcome: failed ? "failed" : "passed", reason };
}

function againstBaseline(
  config: Config,
  baseline: NonNullable<SessionSummary["baseline"]>,
  summary: SessionSummary,
): Finding {
  const named = summary.baseline?.id === baseline.id ? "the baseline" : baseline.label;
  const comparison = baseline.comparisons.find(({ b }) => b === config.id);
  if (!comparison?.rows) return { outcome: "unknown", reason: "It shares no scored row with the baseline." };
  if (comparison.low_coverage)
    return { outcome: "unknown", reason: baselineCoverageSentence(comparison, config, baseline) };
  const [diff, low, high] = [comparison.diff, ...comparison.ci].map((value) => (100 * value).toFixed(1));
  const gap = `${String(diff)} points (${String(low)} to ${String(high)}) on ${comparison.rows} rows`;
  if (comparison.significant && comparison.diff < 0) {
    return { outcome: "failed", reason: `It is significantly worse than ${named}: ${gap}.` };
  }
  if (baseline.errors > 0)
    return { outcome: "unknown", reason: `The baseline has errors in ${baseline.errors} results.` };
  const caveat = lacksRows(comparison) ? " These are too few rows to rule out a large gap." : "";
  return { outcome: "passed", reason: `It is not significantly worse than ${named}: ${gap}.${caveat}` };
}

function findingsFor(
  config: Config,
  session: Session,
  summary: SessionSummary,
  minScore: number | undefined,
  standard: Standard,
  slices: Slice[] | undefined,
): Finding[] {
  if (session.status !== "completed") {
    return [
      { outcome: "unknown", reason: `The run is ${session.status}. ${session.pause_reason ?? ""}`.trim() },
    ];
  }
  if (config.errors > 0)
    return [{ outcome: "unknown", reason: `${config.errors} of its ${config.results} results have errors.` }];
  const simulated = session.kpis.find(({ provider }) => provider === SANDBOX_PROVIDER);
  const isGated = minScore !== undefined || standard !== undefined;
  if (isGated && simulated && config.provider !== SANDBOX_PROVIDER)
    return [
      {
        outcome: "unknown",
        reason: `The sandbox made up its scores for "${simulated.name}". Give that judge a real model.`,
      },
    ];
  const hasScores = !isHeadToHeadOnly(summary, summary.head_to_head);
  if (minScore !== undefined && !hasScores)
    return [{ outcome: "unknown", reason: "A pairwise judge gives no score to hold against a minimum." }];
  const minimum = minScore === undefined ? [] : [againstMinimum(config, summary, minScore)];
  if (typeof standard === "string") return [...minimum, { outcome: "passed", reason: standard }];
  if (standard === undefined) {
    const failing = summary.head_to_head.find(({ a, b, errors }) => errors > 0 && [a, b].includes(config.id));
    return failing
      ? [
          ...minimum,
          { outcome: "unknown", reason: `${failing.evaluator} has errors on ${failing.errors} rows.` },
        ]
      : minimum;
  }
  return [
    ...minimum,
    ...(hasScores ? [againstBaseline(config, standard, summary)] : []),
    ...headToHeadFindings(config.id, standard.id, summary),
    ...(slices ? [sliceFinding(config.id, standard.id, slices)] : []),
  ];
}

/** `standards` names the configurations under test, each with a baseline of its own. Without it, they share the summary's. */
export function applyGate(
  session: Session,
  summary: SessionSummary,
  minScore?: number,
  standards?: Map<string, Standard>,
  slices?: Slice[],
): Omit<Report, "seconds"> {
  const checks = summary.configs
    .filter(({ id }) => (standards ? standards.has(id) : id !== summary.baseline?.id))
    .map((config): Check => {
      const findings = findingsFor(
        config,
        session,
        summary,
        minScore,
        standards ? standards.get(config.id) : summary.baseline,
        slices,
      );
      const reason = findings.map((finding) => finding.reason).join(" ") || "It was scored with no errors.";
      return { config_id: config.id, label: config.label, outcome: worstOf(findings), reason };
    });
  return { outcome: checks.length > 0 ? worstOf(checks) : "unknown", checks, session, summary };
}
