import type { RunStatus } from "@contract/runs/session.ts";
import { Tag } from "antd";
import type { ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";

const STATUSES: Record<RunStatus, { label: string; color: string }> = {
  pending: { label: "Pending", color: "gold" },
  created: { label: "Created", color: "cyan" },
  not_started: { label: "Not started", color: "geekblue" },
  in_progress: { label: "In progress", color: "blue" },
  paused: { label: "Paused", color: "orange" },
  cancelled: { label: "Cancelled", color: "volcano" },
  completed: { label: "Completed", color: "green" },
  archived: { label: "Archived", color: "default" },
};

export function RunTags({ run }: { run: Run }): ReactNode {
  const { label, color } = STATUSES[run.status];
  return (
    <>
      <Tag color={color}>{label}</Tag>
      <SimulatedMark simulated={run.simulated} />
    </>
  );
}
