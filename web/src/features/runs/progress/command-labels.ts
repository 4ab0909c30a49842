import type { CommandName } from "@/data/runs/mutations.ts";

export const COMMAND_LABELS: Record<CommandName, string> = {
  start: "Start",
  cancel: "Cancel",
  resume: "Resume",
  "retry-failed": "Retry failed",
  rescore: "Re-score",
  "undo-rescore": "Restore earlier scores",
};
