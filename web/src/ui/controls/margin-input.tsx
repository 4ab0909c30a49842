import { DEFAULT_MARGIN } from "@domain/stats/sums.ts";
import type { ReactNode } from "react";
import { NumberInput } from "./number-input.tsx";

interface Props {
  id?: string;
  /** From 0 to 1. Empty means the default. */
  value?: number | null;
  onChange?: (margin: number | null) => void;
}

function toPoints(margin: number): number {
  return Number((margin * 100).toPrecision(12));
}

/** How much worse than the baseline still counts as no worse, typed in points. */
export function MarginInput({ id, value, onChange }: Props): ReactNode {
  return (
    <NumberInput
      id={id}
      min={0}
      max={100}
      suffix="points"
      controls={false}
      style={{ width: "100%" }}
      placeholder={String(toPoints(DEFAULT_MARGIN))}
      value={typeof value === "number" ? toPoints(value) : null}
      onChange={(points) => onChange?.(points === null ? null : points / 100)}
    />
  );
}
