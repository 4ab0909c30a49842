import { Input } from "antd";
import { clsx } from "clsx";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import { useTypedText } from "../drafts/use-typed-text.ts";
import { useToast } from "../states/use-toast.tsx";
import { useCanEdit } from "./editing.tsx";
import styles from "./inline-text.module.css";

interface Props {
  label: string;
  /** The id of what it belongs to. */
  subject: string;
  value: string;
  /** Rejects when the text was not saved; the field then keeps the text for another try. */
  onCommit: (text: string) => Promise<unknown>;
  /** A name: one bold line that reverts when it is emptied. */
  isName?: boolean;
  placeholder?: string;
  maxLength?: number;
}

/** Text that is edited where it stands: blur or Enter commits it, Escape abandons the edit with an Undo. */
export function InlineText({ label, subject, value, onCommit, isName = false, ...field }: Props): ReactNode {
  const draft = useTypedText(`${label}.${subject}`, value);
  const toast = useToast();
  const canEdit = useCanEdit();
  const [failed, setFailed] = useState(false);

  function reset(): void {
    draft.clear();
    setFailed(false);
  }

  async function commit(): Promise<void> {
    if (!draft.isTyped || !canEdit) return;
    const text = draft.value.trim();
    if (text === value || (isName && text === "")) {
      reset();
      return;
    }
    try {
      await onCommit(text);
      draft.markSaved();
      setFailed(false);
    } catch {
      setFailed(true);
    }
  }

  function abandon(input: HTMLElement): void {
    const abandoned = draft.value;
    reset();
    if (abandoned === value) return;
    function undo(): void {
      draft.set(abandoned);
      input.focus();
    }
    toast({ type: "info", message: "Edit discarded.", undo });
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === "Escape" && !event.nativeEvent.isComposing) abandon(event.currentTarget);
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      event.currentTarget.blur();
    }
  }

  const isUnsaved = canEdit && (failed || (draft.isTyped && draft.found !== null));
  const shared = {
    ...field,
    ...(!canEdit && { readOnly: true, disabled: false, placeholder: undefined }),
    "aria-label": label,
    value: canEdit ? draft.value : value,
    status: isUnsaved ? ("error" as const) : undefined,
    title: isUnsaved ? "Not saved yet. Press Enter in it to save." : undefined,
    onChange: (event: { target: { value: string } }) => draft.set(event.target.value),
    onBlur: () => void commit(),
    onKeyDown,
  };
  const look = !isUnsaved && styles.quiet;

  return isName ? (
    <Input {...shared} className={clsx(look, styles.name)} />
  ) : (
    <Input.TextArea {...shared} className={clsx(look, styles.note)} autoSize={{ maxRows: 4 }} />
  );
}
