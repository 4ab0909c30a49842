import { html, raw } from "hono/html";
import { truncate } from "../../supabase/functions/_shared/domain/text.ts";
import { percent, type Report, type WorstRow } from "./gate.ts";
import { HEADINGS, inputOf, listedConfigs, notesOf, tableOf, WORDS } from "./report-parts.ts";

type Markup = ReturnType<typeof html>;

const LONGEST_TEXT = 4000;

const STYLE = `
  :root { color-scheme: light dark; --line: #8884; --passed: #1a7f37; --failed: #cf222e; --unknown: #9a6700; }
  @media (prefers-color-scheme: dark) { :root { --passed: #56d364; --failed: #ff7b72; --unknown: #e3b341; } }
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 1100px; margin: 32px auto; padding: 0 20px; }
  h1 { font-size: 24px; } h2 { font-size: 17px; margin-top: 36px; }
  .passed { color: var(--passed); } .failed { color: var(--failed); } .unknown { color: var(--unknown); }
  .wide { overflow-x: auto; } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
  th, td { text-align: left; vertical-align: top; padding: 8px 12px 8px 0; border-bottom: 1px solid var(--line); }
  .figures :is(th, td) { white-space: nowrap; } .rows { table-layout: fixed; min-width: 640px; } .rows th:nth-child(-n + 2) { width: 56px; }
  .range { display: block; position: relative; width: 160px; height: 6px; margin-top: 4px; background: var(--line); }
  .range i { position: absolute; height: 100%; background: #4f6bed; }
  pre { font: 13px/1.45 ui-monospace, monospace; margin: 0 0 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
  td p { margin: 0 0 6px; overflow-wrap: anywhere; } small { opacity: 0.75; }`;

function block(text: string): Markup {
  // A browser drops a line break that follows the tag.
  return html`<pre>${`\n${truncate(text, LONGEST_TEXT)}`}</pre>`;
}

function rowOf(row: WorstRow, { session }: Report): Markup {
  const context = row.context
    ? html`<details>
        <summary>Context</summary>
        ${block(row.context)}
      </details>`
    : "";
  return html`<tr>
    <td>${row.number}</td>
    <td>${row.score === null ? "Error" : percent(row.score)}</td>
    <td>${inputOf(row, session).map(([name, value]) => html`<small>${name}</small>${block(value)}`)}</td>
    <td>${block(row.output ?? "")}${context}</td>
    <td>${row.reasons.map((reason) => html`<p>${reason}</p>`)}</td>
  </tr>`;
}

function table(name: string, kind: string, headings: string[], rows: Markup[]): Markup {
  return html`<div class="wide" role="region" aria-label="${name}" tabindex="0">
    <table class="${kind}">
      <tr>
        ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
      </tr>
      ${rows}
    </table>
  </div>`;
}

function figuresOf(report: Report): Markup {
  const shown = listedConfigs(report.summary);
  const rows = tableOf(report).map((cells, index) => {
    const [low, high] = shown[index]?.ci ?? [0, 0];
    const range = html`<span class="range"
      ><i style="left: ${100 * low}%; right: ${100 - 100 * high}%"></i
    ></span>`;
    return html`<tr>
      ${cells.map((cell, column) => html`<td>${cell}${HEADINGS[column] === "95% interval" ? range : ""}</td>`)}
    </tr>`;
  });
  return table("Configurations", "figures", HEADINGS, rows);
}

/** One page that needs no other file and runs no script. */
export async function asHtml(report: Report): Promise<string> {
  const { outcome, session, checks, worst_rows = [] } = report;
  const worst = checks.map(({ config_id, label }) => {
    const rows = worst_rows.filter((row) => row.config_id === config_id).map((row) => rowOf(row, report));
    const title = `Worst rows of ${label}`;
    return rows.length > 0
      ? html`<h2>${title}</h2>
          ${table(title, "rows", ["Row", "Score", "Input", "Output", "Why"], rows)}`
      : "";
  });
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${WORDS[outcome]}: ${session.name}</title>
        ${raw(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <main>
          <h1><span class="${outcome}">${WORDS[outcome]}:</span> ${session.name}</h1>
          ${checks.map((check) => html`<p><b class="${check.outcome}">${WORDS[check.outcome]}:</b> <b>${check.label}.</b> ${check.reason}</p>`)}
          ${figuresOf(report)} ${notesOf(report).map((note) => html`<p>${note}</p>`)} ${worst}
        </main>
      </body>
    </html>`;
  return page.toString();
}
