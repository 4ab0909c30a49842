import type { CommandName } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";

export const COMMAND_LABELS: Record<CommandName, string> = {
  start: "Start",
  cancel: "Cancel",
  resume: "Resume",
  "retry-failed": "Retry failed",
  rescore: "Re-score",
  "undo-rescore": "Restore earlier scores",
};

/** A retry also takes a stopped run through what it had left, and must say so before it spends. */
export function commandLabel(name: CommandName, { status }: Run): string {
  const isStopped = status === "paused" || status === "cancelled";
  return name === "retry-failed" && isStopped ? "Retry failed and continue" : COMMAND_LABELS[name];
}
