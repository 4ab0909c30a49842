import type { ReactNode } from "react";
import type { StoredImprovement } from "@/data/assistant/improvements.ts";
import { useRun, useRunSetup, type Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import styles from "./assistant.module.css";
import { Decision } from "./decision.tsx";
import { PromptResult } from "./prompt-result.tsx";

export interface TrialSlots {
  /** The progress and the verdict of the comparison. */
  renderOutcome: (run: Run) => ReactNode;
}

export function Trial({
  improvement,
  renderOutcome,
}: TrialSlots & { improvement: StoredImprovement }): ReactNode {
  const { run_id, cases, simulated } = improvement;
  const progress = useRun(run_id);
  const setup = useRunSetup(run_id);
  const run = progress.data;

  return (
    <Loaded
      query={progress.error ? { ...progress, data: undefined } : setup}
      failure="Failed to fetch evaluation session"
    >
      {({ description, prompts: [original, rewrite] }) =>
        run &&
        original &&
        rewrite && (
          <>
            <p className={styles.lead}>
              <strong>From {countOf(cases, "weak output")}:</strong> {description}
            </p>
            <PromptResult
              title="Rewrite"
              messages={rewrite.messages}
              original={original.messages}
              firstView="Changes"
              simulated={simulated}
            />
            <section aria-label="Test on held-out samples" className={styles.stack}>
              <strong>Tested on {countOf(run.row_count, "held-out sample")}</strong>
              {renderOutcome(run)}
            </section>
            <Decision run={run} original={original} rewrite={rewrite} />
          </>
        )
      }
    </Loaded>
  );
}
