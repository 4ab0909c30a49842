import { truncate } from "@domain/text.ts";
import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { useRunSummary } from "@/data/runs/outcome-queries.ts";
import { useRunSetup, type Run } from "@/data/runs/queries.ts";
import { useScoringError } from "@/data/runs/rescore.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { COMMAND_LABELS } from "./command-labels.ts";
import { useStartCommand } from "./use-start-command.tsx";

function troubleOf({ status, errors }: Run, earlierErrors: number): string | undefined {
  if (status === "paused" || status === "cancelled") return "Not every output has its new scores.";
  if (errors > earlierErrors)
    return `${countOf(errors - earlierErrors, "more error")} than before the re-score.`;
  return undefined;
}

function Cause({ runId }: { runId: string }): ReactNode {
  const configs = useRunSummary(runId).data?.configs ?? [];
  const error = useScoringError(runId, configs[0]?.evaluators.map(({ id }) => id) ?? []);
  if (error === undefined) return null;
  const lead = configs.every(({ scored }) => scored === 0) ? "No output could be scored" : "The latest error";
  return (
    <div style={{ overflowWrap: "anywhere" }}>
      {lead}: {truncate(error, 500)}
    </div>
  );
}

/** What a re-score changed, and the way back. As a banner, it shows only when the re-score is in trouble. */
export function RescoreNotice({ run, banner = false }: { run: Run; banner?: boolean }): ReactNode {
  const rescore = useRunSetup(run.id).data?.rescore;
  const { send, pending } = useStartCommand(run);
  if (!rescore) return null;
  const trouble = troubleOf(run, rescore.earlier_errors);
  if (banner && !trouble) return null;

  const isRunning = run.status === "in_progress";
  const isChanged = rescore.changes.length > 0;
  const canRestore = !isRunning && run.status !== "archived" && (isChanged || trouble !== undefined);
  return (
    <Alert
      role="region"
      aria-label="Re-score"
      banner={banner}
      type={trouble ? "warning" : "info"}
      title={
        <>
          <strong>{trouble ?? (isRunning ? "Scoring again." : "Scored again.")}</strong>{" "}
          {isChanged ? rescore.changes.join(" ") : "No evaluator changed."}
          {run.errors > rescore.earlier_errors && <Cause runId={run.id} />}
          {trouble && (
            <div>Only the new scores are shown. The earlier ones are kept, and free to restore.</div>
          )}
        </>
      }
      action={
        canRestore && (
          <EditorsOnly>
            <Button size="small" loading={pending !== undefined} onClick={() => send("undo-rescore")}>
              {COMMAND_LABELS["undo-rescore"]}
            </Button>
          </EditorsOnly>
        )
      }
    />
  );
}
