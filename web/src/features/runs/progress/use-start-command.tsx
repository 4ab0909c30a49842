import { useState, type ReactNode } from "react";
import { RequestError } from "@/data/request-error.ts";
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
    const onError = (error: Error): void => {
      if (error instanceof RequestError && error.code === "run_cap_reached") setOverCap(name);
    };
    if (name === "resume" && run.pause_code === "run_cap") setOverCap(name);
    else mutate({ name }, { onError });
  }

  return {
    send,
    pending: isPending ? variables.name : undefined,
    capDialog: overCap && (
      <RaiseCapDialog run={run} command={overCap} onClose={() => setOverCap(undefined)} />
    ),
  };
}
