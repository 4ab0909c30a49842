import { formatDollars, formatLatency } from "../../supabase/functions/_shared/domain/format.ts";
import { type Check, type Outcome, percent, type Report } from "./gate.ts";
import { oneLine } from "./terminal.ts";

const HEADINGS = [
  "Configuration",
  "Model",
  "Mean",
  "95% interval",
  "Rows",
  "Errors",
  "Cost a call",
  "Latency",
];
const WORDS: Record<Outcome, string> = { passed: "Passed", failed: "Failed", unknown: "Could not tell" };

function tableOf({ summary: { configs, baseline } }: Report): string[][] {
  const earlier = baseline && !configs.some(({ id }) => id === baseline.id) ? [baseline] : [];
  return [...earlier, ...configs].map((config) => [
    oneLine(config.label) + (config.id === baseline?.id ? " (baseline)" : ""),
    oneLine(config.model),
    percent(config.mean),
    config.ci.map(percent).join(" to "),
    String(config.scored),
    String(config.errors),
    formatDollars(config.avg_cost),
    config.avg_latency === null ? "none" : formatLatency(config.avg_latency),
  ]);
}

/** What is spent leaves out calls that have no price, and those are not free. */
function costLine({ id, spent }: Report["session"], { configs }: Report["summary"]): string {
  const isUnpriced = configs.some(({ avg_cost, results, errors }) => avg_cost === null && results > errors);
  if (!isUnpriced) return `Session ${id} cost ${formatDollars(spent)}.`;
  const known = spent > 0 ? ` The rest cost ${formatDollars(spent)}.` : "";
  return `Session ${id} used a model with no known price.${known}`;
}

function notesOf({ summary, session }: Report): string[] {
  return [
    ...(summary.baseline?.warnings ?? []),
    // Of a lone configuration the sentence only repeats the score, which would pass for the answer.
    ...(summary.baseline && summary.configs.length === 1 ? [] : [summary.sentence]),
    ...summary.row_findings.slice(0, 1).map(({ sentence }) => sentence),
    ...(summary.simulated
      ? ["Simulated: the sandbox made these figures, and they say nothing about quality."]
      : []),
    ...session.warnings,
    costLine(session, summary),
  ].map(oneLine);
}

function lineOf({ label, outcome, reason }: Check): string {
  return oneLine(`${WORDS[outcome]}: ${label}. ${reason}`);
}

export function asText(report: Report): string {
  const rows = [HEADINGS, ...tableOf(report)];
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const table = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return [...table, "", ...notesOf(report), "", ...report.checks.map(lineOf)].join("\n");
}

export function asJson(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

export function asMarkdown(report: Report): string {
  const plain = (text: string): string => text.replace(/[\\`*_[\]<>|#~&$@!]/g, "\\$&");
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [
    `### ${WORDS[report.outcome]}: ${plain(oneLine(report.session.name))}`,
    [
      row(HEADINGS),
      row(HEADINGS.map(() => "---")),
      ...tableOf(report).map((cells) => row(cells.map(plain))),
    ].join("\n"),
    report.checks.map((check) => `- ${plain(lineOf(check))}`).join("\n"),
    `${notesOf(report).map(plain).join("\n\n")}\n`,
  ].join("\n\n");
}

export function asJunit({ checks, session, summary, seconds }: Report): string {
  const quoted = (text: string): string =>
    `"${oneLine(text).replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;
  const count = (wanted: Outcome): number => checks.filter(({ outcome }) => outcome === wanted).length;
  const cases = checks.map(({ config_id, label, outcome, reason }) => {
    const config = summary.configs.find(({ id }) => id === config_id);
    // Configurations run side by side, so a case's time is that of its mean call.
    const time = ((config?.avg_latency ?? 0) / 1000).toFixed(3);
    const problem =
      outcome === "passed"
        ? ""
        : `<${outcome === "failed" ? "failure" : "error"} message=${quoted(reason)}/>`;
    return `    <testcase classname="assay" name=${quoted(label)} time="${time}">${problem}</testcase>`;
  });
  const totals = `tests="${checks.length}" failures="${count("failed")}" errors="${count("unknown")}" time="${seconds.toFixed(3)}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name=${quoted(session.name)} ${totals}>`,
    ...cases,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
