import { type Outcome, percent, type Report } from "./gate.ts";
import { briefly, briefRows, HEADINGS, lineOf, notesOf, tableOf, WORDS } from "./report-parts.ts";
import { oneLine } from "./terminal.ts";

function worstAsText(report: Report): string[] {
  const lines = briefRows(report).flatMap((row) => {
    const [input, output, why] = briefly(row, report.session);
    const parts = { Input: input, Output: output, Why: why };
    const heading = `  ${oneLine(row.label)}, row ${row.number}: ${row.score === null ? "error" : percent(row.score)}`;
    return [
      heading,
      ...Object.entries(parts).flatMap(([name, text]) => (text ? [`    ${name.padEnd(6)}  ${text}`] : [])),
    ];
  });
  return lines.length > 0 ? ["", "Worst rows", ...lines] : [];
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
  return [...table, "", ...notesOf(report), "", ...report.checks.map(lineOf), ...worstAsText(report)].join(
    "\n",
  );
}

export function asJson(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

export function asMarkdown(report: Report): string {
  const plain = (text: string): string => text.replace(/[\\`*_[\]<>|#~&$@!]/g, "\\$&");
  const table = (headings: string[], rows: string[][]): string =>
    [headings, headings.map(() => "---"), ...rows.map((cells) => cells.map(plain))]
      .map((cells) => `| ${cells.join(" | ")} |`)
      .join("\n");
  const worst = briefRows(report).map((row) => [
    oneLine(row.label),
    String(row.number),
    percent(row.score),
    ...briefly(row, report.session),
  ]);
  const worstTable = table(["Configuration", "Row", "Score", "Input", "Output", "Why"], worst);
  return [
    `### ${WORDS[report.outcome]}: ${plain(oneLine(report.session.name))}`,
    table(HEADINGS, tableOf(report)),
    report.checks.map((check) => `- ${plain(lineOf(check))}`).join("\n"),
    ...notesOf(report).map(plain),
    ...(worst.length > 0 ? ["<details><summary>Worst rows</summary>", worstTable, "</details>"] : []),
  ]
    .join("\n\n")
    .concat("\n");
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
