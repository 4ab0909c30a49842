import type { Comparison } from "@domain/stats/comparisons.ts";
import { Tag } from "antd";
import type { ReactNode } from "react";

/** How the comparison's `b` fares. */
export function FindingTag({ comparison }: { comparison: Comparison }): ReactNode {
  if (!comparison.significant) return <Tag>Too close to call</Tag>;
  return comparison.diff > 0 ? <Tag color="success">Better</Tag> : <Tag color="error">Worse</Tag>;
}
