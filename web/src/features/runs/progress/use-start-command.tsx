import { useState, type ReactNode } from "react";
import { useRunCommand, type CommandName } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";
import { RaiseCapDialog } from "./raise-cap-dialog.tsx";

interface StartCommand {
  send: (name: CommandName) => void;
  pending: CommandName | undefined;
  /** Asks for a higher cost cap when the present one is in a command's way. */
  capDialog: ReactNode;
}

export function useStartCommand(run: Run): StartCommand {
  const { mutate, isPending, variables } = useRunCommand(run.id);
  const [overCap, setOverCap] = useState<CommandName>();

  function send(name: CommandName): void {
    const goesOn = name === "resume" || name === "retry-failed";
    if (goesOn && run.pause_code === "run_cap") setOverCap(name);
    else mutate({ name }, { onSuccess: (answer) => answer === "over-cap" && setOverCap(name) });
  }

  return {
    send,
    pending: isPending ? variables.name : undefined,
    capDialog: overCap && (
      <RaiseCapDialog run={run} command={overCap} onClose={() => setOverCap(undefined)} />
    ),
  };
}
