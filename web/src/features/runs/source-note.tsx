import { describeCommit, type RunSource } from "@domain/runs/own-code.ts";
import type { ReactNode } from "react";

/** Goes at the end of a line of facts about a run. */
export function SourceNote({ source }: { source: RunSource | null }): ReactNode {
  if (!source) return null;
  const commit = describeCommit(source);
  return <span title={source.commit ?? undefined}>{` · ${source.file}${commit && `, ${commit}`}`}</span>;
}
