import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import styles from "./split-pane.module.css";

/** In percent of the viewport's height. */
const HEIGHT = { min: 15, max: 85, step: 5 };
const KEY_MOVES: Record<string, number> = {
  ArrowUp: -HEIGHT.step,
  ArrowDown: HEIGHT.step,
  Home: -100,
  End: 100,
};

function clamp(height: number): number {
  return Math.min(Math.max(height, HEIGHT.min), HEIGHT.max);
}

interface Props {
  label: string;
  /** The height is remembered in this browser under this name. */
  name: string;
  /** The height until the divider is moved, and after a double click on it. */
  initial: number;
  top: ReactNode;
  bottom: ReactNode;
}

/** antd's Splitter cannot be moved by keyboard, and measures its container rather than the viewport. */
export function SplitPane({ label, name, initial, top, bottom }: Props): ReactNode {
  const storageKey = `assay.${name}`;
  const [moved, setMoved] = useState<Record<string, number>>({});
  const height = clamp(moved[name] ?? (Number(localStorage.getItem(storageKey)) || initial));
  const topPane = useRef<HTMLDivElement>(null);

  function resize(wanted: number): void {
    setMoved({ ...moved, [name]: clamp(wanted) });
    localStorage.setItem(storageKey, String(clamp(wanted)));
  }

  function onPointerMove(event: PointerEvent<HTMLDivElement>): void {
    if (!topPane.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    resize((100 * (event.clientY - topPane.current.getBoundingClientRect().top)) / window.innerHeight);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = KEY_MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    resize(height + move);
  }

  return (
    <div className={styles.split}>
      <div ref={topPane} className={styles.top} style={{ height: `${height}vh` }}>
        {top}
      </div>
      <div
        role="separator"
        tabIndex={0}
        className={styles.divider}
        aria-label={label}
        aria-orientation="horizontal"
        aria-valuemin={HEIGHT.min}
        aria-valuemax={HEIGHT.max}
        aria-valuenow={Math.round(height)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onDoubleClick={() => resize(initial)}
        onKeyDown={onKeyDown}
      />
      <div className={styles.bottom}>{bottom}</div>
    </div>
  );
}
