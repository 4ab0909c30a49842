import { Button } from "antd";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import styles from "./long-text.module.css";

const PREVIEW_LINES = 8;
/** A longer preview may scroll inside its box, which the keyboard must then be able to reach. */
const SURELY_FITS = 200;

interface Props {
  text: string;
  limit?: number;
  moreLabel?: string;
  /** For a judge's or a person's words; prompts, samples and outputs are monospace. */
  prose?: boolean;
}

function preview(text: string, limit: number): string {
  // By code point, so that the cut never splits a surrogate pair.
  const start = Array.from(text.slice(0, limit * 2)).slice(0, limit);
  return start.join("").split("\n", PREVIEW_LINES).join("\n");
}

export function LongText({ text, limit = 200, moreLabel = "Show more", prose = false }: Props): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const start = preview(text, limit);
  const isLong = start !== text;

  return (
    <div>
      <div
        className={clsx(styles.text, !prose && "mono")}
        data-expanded={expanded}
        tabIndex={!expanded && start.length > SURELY_FITS ? 0 : undefined}
      >
        {isLong && !expanded ? `${start}…` : text}
      </div>
      {isLong && (
        <Button
          disabled={false}
          type="link"
          size="small"
          className={styles.toggle}
          aria-expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        >
          {expanded ? "Show less" : moreLabel}
        </Button>
      )}
    </div>
  );
}
