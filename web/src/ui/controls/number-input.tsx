import {
  askForNumber,
  readTypedNumber,
  stepNumber,
  writeNumber,
  type NumberBounds,
} from "@domain/typed-number.ts";
import { Input, type InputProps, type InputRef } from "antd";
import { clsx } from "clsx";
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import styles from "./number-input.module.css";

type Passed = "id" | "aria-label" | "aria-describedby" | "placeholder" | "prefix" | "suffix" | "disabled";

export interface NumberInputProps
  extends Pick<InputProps, Passed | "size" | "className" | "style">, Omit<NumberBounds, "whole"> {
  /** 0 takes only whole numbers. */
  precision?: 0;
  /** What the arrow keys add. */
  step?: number;
  value?: number | null;
  /** Null when the field is empty, and NaN while its text is refused. */
  onChange?: (value: number | null) => void;
}

/**
 * Takes what was typed, or says why not and holds back its form.
 * antd's InputNumber would drop commas, clamp, round, and forget a text that it cannot read.
 */
export function NumberInput(props: NumberInputProps): ReactNode {
  const { min, max, above, precision, step = 1, value = null, onChange, className, style, ...input } = props;
  const bounds = { min, max, above, whole: precision === 0 };
  const field = useRef<InputRef>(null);
  const problemId = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const [hasFocus, setFocus] = useState(false);
  const [seen, setSeen] = useState(value);
  if (!Object.is(seen, value)) {
    setSeen(value);
    if (!hasFocus && !Number.isNaN(value)) setTyped(null);
  }

  const untypedProblem = Number.isNaN(value) ? askForNumber(bounds) : undefined;
  const problem = typed === null ? untypedProblem : readTypedNumber(typed, bounds).problem;
  useEffect(() => field.current?.input?.setCustomValidity(problem ?? ""), [problem]);

  function type(text: string): void {
    setTyped(text);
    onChange?.(readTypedNumber(text, bounds).value);
  }

  function stepOnArrow(event: KeyboardEvent): void {
    if (problem || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const next = stepNumber(value ?? 0, event.key === "ArrowUp" ? step : -step);
    if (!readTypedNumber(next, bounds).problem) type(next);
  }

  return (
    <span className={clsx(styles.field, className)} style={style}>
      <Input
        {...input}
        {...(problem && { status: "error", "aria-invalid": true, "aria-describedby": problemId })}
        ref={field}
        role="spinbutton"
        aria-valuemin={min}
        aria-valuemax={max}
        aria-valuenow={problem ? undefined : (value ?? undefined)}
        // A phone's decimal keypad has no minus.
        inputMode={(min ?? above ?? -1) < 0 ? "text" : "decimal"}
        autoComplete="off"
        value={typed ?? writeNumber(value)}
        onChange={(event) => type(event.target.value)}
        onKeyDown={stepOnArrow}
        onFocus={() => setFocus(true)}
        onBlur={() => {
          setFocus(false);
          if (!problem) setTyped(null);
        }}
        onInvalid={(event) => {
          // The reason is on screen already, so the browser's bubble is not needed.
          event.preventDefault();
          event.currentTarget.focus();
        }}
      />
      {problem && (
        <span id={problemId} role="alert" className={styles.problem}>
          {problem}
        </span>
      )}
    </span>
  );
}
