import { formatPercent } from "@domain/format.ts";
import type { ReactNode } from "react";
import { Score } from "./score.tsx";

export function PercentScore({ value }: { value: number | null }): ReactNode {
  return value === null ? "–" : <Score value={value} text={formatPercent(value)} />;
}
