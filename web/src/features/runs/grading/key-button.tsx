import { Button } from "antd";
import { type ReactNode, useEffect } from "react";

interface KeyButtonProps {
  /** Its first letter is its key. */
  label: string;
  color?: "primary" | "danger";
  disabled: boolean;
  onPress: () => void;
}

export function KeyButton({ label, color, disabled, onPress }: KeyButtonProps): ReactNode {
  const key = label.charAt(0);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      // A held key would grade outputs unseen.
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toUpperCase() === key) onPress();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [key, onPress]);
  return (
    <Button
      color={color ?? "default"}
      variant="outlined"
      disabled={disabled}
      aria-keyshortcuts={key}
      onClick={onPress}
    >
      {label} <kbd aria-hidden>{key}</kbd>
    </Button>
  );
}
