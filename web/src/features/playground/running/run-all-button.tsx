import { CaretRightFilled } from "@ant-design/icons";
import { Button } from "antd";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import styles from "../header.module.css";
import type { RunAll } from "./use-run-all.ts";

const SHORTCUT = /Mac|iPad/.test(navigator.userAgent) ? "⌘ Enter" : "Ctrl Enter";

export function RunAllButton({ runAll }: { runAll: RunAll }): ReactNode {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    // A run costs money, so the shortcut does not reach through a dialog.
    if (event.target instanceof Element && event.target.closest("[role=dialog]")) return;
    event.preventDefault();
    runAll.run();
  });

  useEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <>
      {runAll.stop && <Button onClick={runAll.stop}>Stop All</Button>}
      <Button
        type="primary"
        icon={<CaretRightFilled aria-hidden />}
        loading={runAll.isStarting}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        onClick={runAll.run}
      >
        Run All
        <kbd aria-hidden className={styles.shortcut}>
          {SHORTCUT}
        </kbd>
      </Button>
    </>
  );
}
