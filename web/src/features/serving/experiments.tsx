import type { Experiment } from "@contract/serving/experiment.ts";
import type { SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { formatCount, formatPercent, formatPercentRange } from "@domain/format.ts";
import { Alert, Button, Flex, Table } from "antd";
import { type ReactNode, useState } from "react";
import { useLatestExperiment, useStopExperiment } from "@/data/serving/monitoring.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { ExperimentDialog } from "./experiment-dialog.tsx";

type Arm = Experiment["arms"][number];

const COLUMNS = [
  { title: "Version", dataIndex: "version" },
  numberColumn<Arm>("Calls", ({ calls }) => formatCount(calls)),
  numberColumn<Arm>("Users with a score", ({ scored }) => formatCount(scored)),
  numberColumn<Arm>("Score", ({ mean, ci }) =>
    mean === null ? "–" : `${formatPercent(mean)} (${formatPercentRange(ci)})`,
  ),
];

function Standing({ experiment, live }: { experiment: Experiment; live: number }): ReactNode {
  const stop = useStopExperiment(experiment);
  const { status, winner, metric, arms } = experiment;
  const isRunning = status === "running";
  const open = isRunning
    ? `No winner on ${metric} yet. You can look as often as you like.`
    : `It was stopped with no winner on ${metric}.`;
  const actions = (
    <EditorsOnly>
      <Flex gap={8}>
        {winner !== null && (isRunning || winner !== live) && (
          <Button type="primary" size="small" onClick={() => stop.mutate({ promote: true })}>
            Promote version {winner}
          </Button>
        )}
        {isRunning && (
          <Button size="small" onClick={() => stop.mutate({ promote: false })}>
            Stop the experiment
          </Button>
        )}
      </Flex>
    </EditorsOnly>
  );
  return (
    <Flex vertical gap={12}>
      <Alert
        type={winner === null ? "info" : "success"}
        showIcon
        title={
          winner === null
            ? open
            : `Version ${winner} does best on ${metric}, and that is not luck.${isRunning ? "" : ` The experiment has ended, and version ${live} gets every call.`}`
        }
        action={actions}
      />
      <Table<Arm>
        size="small"
        rowKey="version"
        dataSource={arms}
        columns={COLUMNS}
        pagination={false}
        scroll={{ x: 480 }}
      />
    </Flex>
  );
}

/** The latest one. */
export function Experiments({ saved }: { saved: SavedPrompt }): ReactNode {
  const query = useLatestExperiment(saved.id);
  const [isOpen, setOpen] = useState(false);
  const actions = query.data?.status !== "running" && (
    <EditorsOnly>
      <Button onClick={() => setOpen(true)}>Start an experiment</Button>
    </EditorsOnly>
  );
  return (
    <Section
      title="Experiment"
      hint="Splits live traffic between versions. Each user keeps one, and counts once."
      actions={actions}
    >
      <Loaded keepsData query={query} failure="Failed to load the experiment">
        {(experiment) => experiment && <Standing experiment={experiment} live={saved.version} />}
      </Loaded>
      {isOpen && <ExperimentDialog saved={saved} onClose={() => setOpen(false)} />}
    </Section>
  );
}
