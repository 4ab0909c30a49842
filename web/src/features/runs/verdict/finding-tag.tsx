import type { Comparison } from "@domain/stats/verdict/comparisons.ts";
import { undecidedWords } from "@domain/stats/verdict/sentence.ts";
import { Tag } from "antd";
import type { ReactNode } from "react";

/** How the comparison's `b` fares. */
export function FindingTag({ comparison }: { comparison: Comparison }): ReactNode {
  if (comparison.low_coverage) return <Tag color="warning">Too many rows missing</Tag>;
  if (comparison.method === "early_stop" && !comparison.significant) return <Tag>Not settled</Tag>;
  if (!comparison.significant) return <Tag>{undecidedWords(comparison)}</Tag>;
  return comparison.diff > 0 ? <Tag color="success">Better</Tag> : <Tag color="error">Worse</Tag>;
}
