import { DEFAULT_MARGIN } from "@domain/stats/sums.ts";
import { Form, type FormInstance } from "antd";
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
  const form = Form.useFormInstance() as FormInstance | undefined;

  function change(points: number | null): void {
    // Outside a form a margin is used at once, so a refused one is not passed on.
    if (form || !Number.isNaN(points)) onChange?.(points === null ? null : points / 100);
  }

  return (
    <NumberInput
      id={id}
      min={0}
      max={100}
      suffix="points"
      placeholder={String(toPoints(DEFAULT_MARGIN))}
      value={typeof value === "number" ? toPoints(value) : null}
      onChange={change}
    />
  );
}
