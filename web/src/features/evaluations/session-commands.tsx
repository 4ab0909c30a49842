import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { useRunCommand, type CommandName } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";
import { RaiseCapDialog } from "./raise-cap-dialog.tsx";

const LABELS: Partial<Record<CommandName, string>> = {
  start: "Start",
  cancel: "Cancel",
  resume: "Resume",
  "retry-failed": "Retry failed",
};

function commandsFor(run: Run): CommandName[] {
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
  const [isRaisingCap, setRaisingCap] = useState(false);

  function send(name: CommandName): void {
    if (name !== "resume") mutate({ name });
    else if (run.pause_code === "run_cap") setRaisingCap(true);
    // A run that was cancelled at its cap no longer says so; the refusal does.
    else
      mutate({ name }, { onError: ({ message }) => setRaisingCap(message.includes("this run's cost cap")) });
  }

  return (
    <>
      {commandsFor(run).map((name) => (
        <Button
          key={name}
          type={name === "start" ? "primary" : "default"}
          loading={isPending && variables.name === name}
          onClick={() => send(name)}
        >
          {LABELS[name]}
        </Button>
      ))}
      {isRaisingCap && <RaiseCapDialog run={run} onClose={() => setRaisingCap(false)} />}
    </>
  );
}
