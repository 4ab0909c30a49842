import { Button } from "antd";
import type { ReactNode } from "react";
import { useRunCommand, type RunCommand } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";

const LABELS: Record<RunCommand, string> = {
  start: "Start",
  cancel: "Cancel",
  resume: "Resume",
  "retry-failed": "Retry failed",
};

function commandsFor(run: Run): RunCommand[] {
  switch (run.status) {
    case "pending":
    case "created":
    case "not_started":
      return ["start"];
    case "in_progress":
      return ["cancel"];
    case "paused":
      return ["cancel", "resume"];
    case "cancelled":
      return ["resume"];
    case "completed":
      return run.failed_calls > 0 ? ["retry-failed"] : [];
    case "archived":
      return [];
  }
}

export function SessionCommands({ run }: { run: Run }): ReactNode {
  const { mutate, isPending, variables } = useRunCommand(run.id);
  return commandsFor(run).map((command) => (
    <Button key={command} loading={isPending && variables === command} onClick={() => mutate(command)}>
      {LABELS[command]}
    </Button>
  ));
}
