import type { Monitor } from "@contract/serving/monitor.ts";
import type { CallFilter, SavedPrompt } from "@contract/serving/saved-prompt.ts";
import {
  formatCount,
  formatDollars,
  formatLatency,
  formatPercent,
  formatPercentRange,
} from "@domain/format.ts";
import { Alert, Button, Flex, Segmented, Table } from "antd";
import { type ReactNode, useState } from "react";
import { useDismissAlert, useLatestExperiment, useMonitor } from "@/data/serving/monitoring.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { DailyChart } from "@/ui/figures/daily-chart.tsx";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { LOW_SCORE } from "./call-filters.tsx";
import { MonitorDialog } from "./monitor-dialog.tsx";

type Figures = Monitor["versions"][number];

const MEASURES = {
  Calls: { of: ({ calls }: Figures) => calls, format: formatCount, wholeNumbers: true },
  Quality: { of: ({ mean }: Figures) => mean, format: formatPercent },
  Feedback: { of: ({ feedback_mean }: Figures) => feedback_mean, format: formatPercent },
  Cost: { of: ({ cost }: Figures) => cost, format: formatDollars },
  Latency: { of: ({ avg_latency }: Figures) => avg_latency, format: formatLatency },
  Errors: { of: ({ errors }: Figures) => errors, format: formatCount, wholeNumbers: true },
};
type Measure = keyof typeof MEASURES;

const COLUMNS = [
  { title: "Version", dataIndex: "version" },
  numberColumn<Figures>("Calls", ({ calls }) => formatCount(calls)),
  numberColumn<Figures>("Quality", ({ mean, ci, scored }) =>
    mean === null ? "–" : `${formatPercent(mean)} (${formatPercentRange(ci)}) on ${formatCount(scored)}`,
  ),
  numberColumn<Figures>("Feedback", ({ feedback_mean, rated }) =>
    feedback_mean === null ? "–" : `${formatPercent(feedback_mean)} on ${formatCount(rated)}`,
  ),
  numberColumn<Figures>("Cost", ({ cost }) => formatDollars(cost)),
  numberColumn<Figures>("Latency", ({ avg_latency }) =>
    avg_latency === null ? "–" : formatLatency(avg_latency),
  ),
  numberColumn<Figures>("Errors", ({ errors }) => formatCount(errors)),
];

export function Alerts({
  saved,
  onShowCalls,
}: {
  saved: SavedPrompt;
  onShowCalls: (filter: CallFilter) => void;
}): ReactNode {
  const alerts = useMonitor(saved.id).data?.alerts.filter(({ dismissed_at }) => !dismissed_at) ?? [];
  const dismiss = useDismissAlert(saved.id);
  const experiment = useLatestExperiment(saved.id).data;
  const served =
    experiment?.status === "running" ? experiment.arms.map(({ version }) => version) : [saved.version];
  return alerts.map(({ id, message, version, created_at, problem }) => (
    <Alert
      key={id}
      type={served.includes(version) ? "error" : "warning"}
      showIcon
      title={message}
      description={
        <Flex gap={8} align="center" wrap>
          <RelativeTime at={created_at} />
          {!served.includes(version) && <span>· Version {saved.version} is live now.</span>}
          {served.length > 1 && served.includes(version) && (
            <span>· The experiment still sends it calls.</span>
          )}
          {problem && <span>· {problem}</span>}
          <Button size="small" onClick={() => onShowCalls({ version, max_score: LOW_SCORE })}>
            Show its low-scoring calls
          </Button>
          <EditorsOnly>
            <Button size="small" onClick={() => dismiss.mutate(id)}>
              Dismiss
            </Button>
          </EditorsOnly>
        </Flex>
      }
    />
  ));
}

function Traffic({ versions, days }: Monitor): ReactNode {
  const [chosen, choose] = useState<Measure>();
  const measure = chosen ?? (days.some(({ scored }) => scored > 0) ? "Quality" : "Calls");
  const { of, ...columns } = MEASURES[measure];
  const points = days.flatMap((day) => {
    const value = of(day);
    return value === null ? [] : [{ date: day.day, series: `Version ${day.version}`, value }];
  });
  return (
    <>
      <Table<Figures>
        size="small"
        rowKey="version"
        dataSource={versions}
        columns={COLUMNS}
        scroll={{ x: 640 }}
        pagination={{ pageSize: 5, hideOnSinglePage: true }}
        locale={{ emptyText: "Nothing has called it yet" }}
      />
      {days.length > 0 && (
        <>
          <Segmented<Measure>
            aria-label="Measure"
            style={{ alignSelf: "flex-start", maxWidth: "100%", overflowX: "auto" }}
            options={Object.keys(MEASURES) as Measure[]}
            value={measure}
            onChange={choose}
          />
          <DailyChart isGrouped label={`${measure} by day and version`} points={points} {...columns} />
        </>
      )}
    </>
  );
}

function hintOf({ sample_rate, kpis, spent_today, max_cost_per_day }: Monitor): string {
  if (sample_rate === 0) return "Score a sample of its live calls, and be alerted when quality falls.";
  const cap = max_cost_per_day ? ` of ${formatDollars(max_cost_per_day)}` : "";
  return `${formatPercent(sample_rate)} of calls are scored by ${kpis.map(({ name }) => name).join(", ")}. ${formatDollars(spent_today)}${cap} spent today.`;
}

export function Monitoring({ saved }: { saved: SavedPrompt }): ReactNode {
  const query = useMonitor(saved.id);
  const [isOpen, setOpen] = useState(false);
  const { data } = query;
  const actions = data && (
    <EditorsOnly>
      <Button onClick={() => setOpen(true)}>
        {data.kpis.length > 0 ? "Monitoring settings" : "Set up monitoring"}
      </Button>
    </EditorsOnly>
  );
  return (
    <Section title="In production" hint={data && hintOf(data)} actions={actions}>
      <Loaded keepsData query={query} failure="Failed to load the figures">
        {(monitor) => (
          <Flex vertical gap={12}>
            {monitor.problem && (
              <Alert
                type="warning"
                showIcon
                title={`The latest sampled call has no score. ${monitor.problem}`}
              />
            )}
            <Traffic {...monitor} />
          </Flex>
        )}
      </Loaded>
      {isOpen && data && <MonitorDialog saved={saved} monitor={data} onClose={() => setOpen(false)} />}
    </Section>
  );
}
