import { formatCount, formatDollars, progressPercent } from "@domain/format.ts";
import { Progress } from "antd";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import styles from "../runs.module.css";
import { RunTags } from "./run-tags.tsx";
import { timeLeft } from "./time-left.ts";

/** Mounted only while the run is going, so a pause never counts against its pace. */
function TimeLeft({ run }: { run: Run }): ReactNode {
  const [first] = useState(run);
  const left = timeLeft(first, run);
  return left && ` · ${left}`;
}

function spending({ spent, max_cost, simulated }: Run): string | false {
  const cap = max_cost === null ? "" : ` of ${formatDollars(max_cost)}`;
  return spent > 0 && `${formatDollars(spent)}${cap} ${simulated ? "with simulated costs" : "spent"}`;
}

export function RunProgress({ run, keepBar = false }: { run: Run; keepBar?: boolean }): ReactNode {
  const calls = countOf(run.total_calls, "call");
  const isDone = run.finished_calls >= run.total_calls;
  const facts = [
    isDone ? countOf(run.row_count, "sample") : `${formatCount(run.finished_calls)} of ${calls}`,
    run.errors > 0 && countOf(run.errors, "error"),
    spending(run),
  ];
  return (
    <>
      <span className={styles.row} role="status">
        <RunTags run={run} />
      </span>
      {(keepBar || !isDone) && (
        <Progress
          aria-label="Run progress"
          className={styles.progress}
          size="small"
          showInfo={false}
          percent={progressPercent(run)}
        />
      )}
      <span className={clsx(styles.quiet, "numeric")}>
        {facts.filter(Boolean).join(" · ")}
        {run.status === "in_progress" && <TimeLeft run={run} />}
      </span>
    </>
  );
}
