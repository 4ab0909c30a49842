import { App, Button } from "antd";
import { useCallback } from "react";
import { Link } from "react-router-dom";

const SECONDS = { plain: 3, toRead: 8, toUndo: 15 };

interface Toast {
  type: "info" | "success" | "error" | "warning";
  message: string;
  link?: { to: string; label: string };
  /** Adds an Undo button, which works once. */
  undo?: () => void;
  /** Closes it early, such as when there is no longer anything to undo. */
  until?: AbortSignal;
}

let undoCount = 0;

export function useToast(): (toast: Toast) => void {
  const { message: area } = App.useApp();
  return useCallback(
    ({ type, message, link, undo, until }: Toast) => {
      const isTrouble = type === "error" || type === "warning";
      // Equal messages share a toast, but each removal needs its own Undo.
      const key = undo ? (undoCount += 1) : message;
      let isUndone = false;

      function undoOnce(): void {
        if (!isUndone) undo?.();
        isUndone = true;
        area.destroy(key);
      }

      until?.addEventListener("abort", () => area.destroy(key));
      area.open({
        key,
        type,
        duration: undo ? SECONDS.toUndo : isTrouble || link ? SECONDS.toRead : SECONDS.plain,
        content: (
          <span role={isTrouble ? "alert" : "status"}>
            {message} {link && <Link to={link.to}>{link.label}</Link>}
            {undo && (
              <Button type="link" size="small" onClick={undoOnce}>
                Undo
              </Button>
            )}
          </span>
        ),
      });
    },
    [area],
  );
}
