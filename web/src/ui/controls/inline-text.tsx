import { Input } from "antd";
import { clsx } from "clsx";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import styles from "./inline-text.module.css";

interface Props {
  label: string;
  value: string;
  /** Rejects when the text was not saved; the field then keeps the text for another try. */
  onCommit: (text: string) => Promise<unknown>;
  /** A name: one bold line that reverts when it is emptied. */
  isName?: boolean;
  placeholder?: string;
  maxLength?: number;
}

/** Text that is edited where it stands: blur or Enter commits it, Escape abandons the edit. */
export function InlineText({ label, value, onCommit, isName = false, ...field }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const [failed, setFailed] = useState(false);

  function reset(): void {
    setTyped(null);
    setFailed(false);
  }

  async function commit(): Promise<void> {
    if (typed === null) return;
    const text = typed.trim();
    if (text === value || (isName && text === "")) {
      reset();
      return;
    }
    try {
      await onCommit(text);
      setTyped((current) => (current === typed ? null : current));
      setFailed(false);
    } catch {
      setFailed(true);
    }
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === "Escape") reset();
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      event.currentTarget.blur();
    }
  }

  const shared = {
    ...field,
    "aria-label": label,
    value: typed ?? value,
    status: failed ? ("error" as const) : undefined,
    onChange: (event: { target: { value: string } }) => setTyped(event.target.value),
    onBlur: () => void commit(),
    onKeyDown,
  };
  const look = !failed && styles.quiet;

  return isName ? (
    <Input {...shared} className={clsx(look, styles.name)} />
  ) : (
    <Input.TextArea {...shared} className={clsx(look, styles.note)} autoSize={{ maxRows: 4 }} />
  );
}
