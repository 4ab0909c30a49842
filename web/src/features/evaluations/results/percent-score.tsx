import type { ReactNode } from "react";
import { Score } from "@/ui/score.tsx";

export function PercentScore({ value }: { value: number | null }): ReactNode {
  return value === null ? "–" : <Score value={value} text={`${(value * 100).toFixed(1)}%`} />;
}
