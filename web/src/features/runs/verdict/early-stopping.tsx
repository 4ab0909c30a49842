import { formatCount, formatDollars, formatPoints } from "@domain/format.ts";
import { type EarlyStop, withSavings } from "@domain/stats/stopping/early-stop.ts";
import { Table } from "antd";
import type { ReactNode } from "react";
import { useRunSummary } from "@/data/runs/outcome-queries.ts";
import type { Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Section } from "@/ui/layout/section.tsx";

type Stop = EarlyStop["stopped"][number];

function describe({ stopped, calls_saved, money_saved, rescored }: EarlyStop, run: Run): string {
  if (stopped.length === 0) {
    return run.status === "completed"
      ? "No configuration fell clearly behind, so each ran every row."
      : "Rows run in a random order. No configuration is clearly behind yet.";
  }
  const calls = `${formatCount(calls_saved)} of ${countOf(run.total_calls + calls_saved, "call")}`;
  const money =
    money_saved === null
      ? ""
      : `, about ${formatDollars(money_saved)}${run.simulated ? " in simulated costs" : ""}`;
  const caveat = rescored
    ? "The drops were decided under earlier evaluators."
    : "The scores chose where to stop, so these configurations' means and intervals are approximate, and gaps tend to look larger than they are.";
  return `Saved ${calls}${money}. ${caveat}`;
}

/** What was dropped, when, and what that saved. Nothing for a run that does not stop early. */
export function EarlyStopping({ run }: { run: Run }): ReactNode {
  const { data: summary } = useRunSummary(run.id);
  if (!summary?.early_stop) return null;
  const record = withSavings(summary.early_stop, summary.configs);
  const labels = new Map(summary.configs.map(({ id, label }) => [id, label]));

  function fate({ dropped_at_row, beaten_by }: Stop): string {
    if (dropped_at_row === null || beaten_by === null) return "The last one left";
    const gap = record.margin ? `more than ${formatPoints(record.margin)} points ` : "";
    return `Dropped at row ${formatCount(dropped_at_row)}, ${gap}behind ${labels.get(beaten_by) ?? beaten_by}`;
  }

  return (
    <Section title="Early stopping" hint={describe(record, run)}>
      {record.stopped.length > 0 && (
        <Table<Stop>
          rowKey="id"
          size="small"
          pagination={false}
          dataSource={record.stopped}
          columns={[
            { title: "Configuration", render: (_, { id }) => <strong>{labels.get(id)}</strong> },
            { title: "Outcome", render: (_, stop) => fate(stop) },
            {
              title: "Rows run",
              align: "right",
              className: "numeric",
              render: (_, stop) => [stop.rows_run, record.rows].map((rows) => formatCount(rows)).join(" of "),
            },
            {
              title: "Saved",
              align: "right",
              className: "numeric",
              render: (_, stop) => formatDollars(stop.money_saved),
            },
          ]}
        />
      )}
    </Section>
  );
}
