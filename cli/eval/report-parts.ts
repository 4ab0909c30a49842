import { formatCount, formatDollars, formatLatency } from "../../supabase/functions/_shared/domain/format.ts";
import {
  describeCommit,
  isOwnCode,
  testedConfigs,
} from "../../supabase/functions/_shared/domain/runs/own-code.ts";
import type { Session } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { filledFrom } from "../../supabase/functions/_shared/domain/prompts/variable-columns.ts";
import { truncate } from "../../supabase/functions/_shared/domain/text.ts";
import { type Check, type Outcome, percent, type Report, type WorstRow } from "./gate.ts";
import { oneLine } from "./terminal.ts";

export const HEADINGS = [
  "Configuration",
  "Model",
  "Mean",
  "95% interval",
  "Rows",
  "Errors",
  "Cost a call",
  "Latency",
];
export const WORDS: Record<Outcome, string> = {
  passed: "Passed",
  failed: "Failed",
  unknown: "Could not tell",
};

type Summary = Report["summary"];

/** One for each line of the table. An earlier session's baseline comes first. */
export function listedConfigs({
  configs,
  baseline,
}: Summary): Array<Summary["configs"][number] | NonNullable<Summary["baseline"]>> {
  return baseline && !configs.some(({ id }) => id === baseline.id) ? [baseline, ...configs] : configs;
}

export function tableOf({ summary, checks }: Report): string[][] {
  return listedConfigs(summary).map((config) => [
    oneLine(config.label) + (checks.some(({ config_id }) => config_id === config.id) ? "" : " (baseline)"),
    oneLine(config.model),
    percent(config.mean),
    config.mean === null ? "none" : config.ci.map(percent).join(" to "),
    String(config.scored),
    String(config.errors),
    formatDollars(config.avg_cost),
    config.avg_latency === null ? "none" : formatLatency(config.avg_latency),
  ]);
}

/** What is spent leaves out calls that have no price, and those are not free. */
function costLine({ id, spent }: Report["session"], { configs }: Summary): string {
  const isUnpriced = configs.some(
    (config) => !isOwnCode(config) && config.avg_cost === null && config.results > config.errors,
  );
  if (!isUnpriced)
    return `Session ${id} cost ${formatDollars(spent)}${configs.some(isOwnCode) ? ", apart from what your own code spent" : ""}.`;
  const known = spent > 0 ? ` The rest cost ${formatDollars(spent)}.` : "";
  return `Session ${id} used a model with no known price.${known}`;
}

/** A git baseline reuses outputs unasked, and they may have been made with other settings in the environment. */
function reuseNotes({ configs }: Summary, { prompts }: Report["session"]): string[] {
  const tested = testedConfigs(configs, prompts);
  return configs
    .filter((config) => config.reused > 0 && !tested.includes(config))
    .map(
      ({ label, reused, results }) =>
        `${label}: ${reused} of ${results} outputs are from earlier runs. --no-reuse makes them afresh.`,
    );
}

export function notesOf({ summary, session }: Report): string[] {
  return [
    ...(summary.baseline?.warnings ?? []),
    ...(summary.dispute ? [summary.dispute.sentence] : []),
    // Of a lone configuration the sentence only repeats the score, which would pass for the answer.
    ...(summary.baseline && summary.configs.length === 1 ? [] : [summary.sentence]),
    ...summary.row_findings.slice(0, 1).map(({ sentence }) => sentence),
    ...summary.head_to_head
      .filter(({ sentence }) => !summary.sentence.includes(sentence))
      .map(({ evaluator, sentence }) => `${evaluator}: ${sentence}`),
    ...(summary.simulated
      ? [
          `Simulated: the sandbox made ${summary.configs.some(isOwnCode) ? "some of " : ""}these figures, and they say nothing about quality.`,
        ]
      : []),
    ...session.warnings,
    ...reuseNotes(summary, session),
    ...(summary.early_stop?.calls_saved
      ? [`Stopping early saved ${formatCount(summary.early_stop.calls_saved)} calls.`]
      : []),
    ...(session.source?.commit ? [`Run on ${describeCommit(session.source)}.`] : []),
    costLine(session, summary),
  ].map(oneLine);
}

export function lineOf({ label, outcome, reason }: Check): string {
  return oneLine(`${WORDS[outcome]}: ${label}. ${reason}`);
}

const BRIEF = { rowsEach: 3, rows: 12, characters: 160 };

/** The first few of each configuration's worst rows, those of a configuration that did not pass first. */
export function briefRows({ worst_rows = [], checks }: Report): WorstRow[] {
  return checks
    .toSorted((a, b) => Number(a.outcome === "passed") - Number(b.outcome === "passed"))
    .flatMap((check) =>
      worst_rows.filter(({ config_id }) => config_id === check.config_id).slice(0, BRIEF.rowsEach),
    )
    .slice(0, BRIEF.rows);
}

/** The columns that a prompt or a target reads. */
export function inputOf({ values }: WorstRow, { variables }: Session): Array<[name: string, value: string]> {
  const read = filledFrom(variables, Object.keys(values));
  return Object.entries(values).filter(([name]) => read.length === 0 || read.includes(name));
}

/** A row on one line each: its input, its output and what was wrong. */
export function briefly(row: WorstRow, session: Session): [input: string, output: string, why: string] {
  const input = inputOf(row, session);
  const short = (text: string): string =>
    truncate(oneLine(text.replace(/assay-file:[0-9a-f]{64}\//g, "")), BRIEF.characters);
  return [
    short(input.map(([name, value]) => (input.length > 1 ? `${name}: ${value}` : value)).join(" · ")),
    short(row.output ?? ""),
    row.reasons.map(short).join(" "),
  ];
}
