import { Button } from "antd";
import type { ReactNode } from "react";
import type { CommandName } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { commandLabel } from "./command-labels.ts";
import { useStartCommand } from "./use-start-command.tsx";

function commandsFor(run: Run): CommandName[] {
  const retry: CommandName[] = run.errors > 0 ? ["retry-failed"] : [];
  switch (run.status) {
    case "pending":
    case "created":
    case "not_started":
      return ["start"];
    case "in_progress":
      return ["cancel"];
    case "paused":
      return ["cancel", ...retry, "resume"];
    case "cancelled":
      return [...retry, "resume"];
    case "completed":
      return retry;
    case "archived":
      return [];
  }
}

export function RunCommands({ run }: { run: Run }): ReactNode {
  const { send, pending, capDialog } = useStartCommand(run);
  return (
    <EditorsOnly>
      {commandsFor(run).map((name) => (
        <Button
          key={name}
          type={name === "start" ? "primary" : "default"}
          loading={pending === name}
          onClick={() => send(name)}
        >
          {commandLabel(name, run)}
        </Button>
      ))}
      {capDialog}
    </EditorsOnly>
  );
}
