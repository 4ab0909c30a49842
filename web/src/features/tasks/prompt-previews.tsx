import { variantLabel } from "@domain/prompts/prompt.ts";
import { truncate } from "@domain/text.ts";
import { Button } from "antd";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import type { TaskListing } from "@/data/tasks/queries.ts";
import { VariantBadge } from "@/ui/figures/variant-badge.tsx";
import styles from "./tasks.module.css";

const SHOWN_AT_FIRST = 2;

export function PromptPreviews({ task }: { task: TaskListing }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const hidden = task.variants.length - SHOWN_AT_FIRST;

  return (
    <div className={styles.previews}>
      {task.variants.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((variant) => {
        const text = variant.messages.map(({ content }) => content).join(" ");
        return (
          <Link key={variant.id} to={`/editor/${task.id}/${variant.id}`} className={styles.preview}>
            <VariantBadge label={variantLabel(variant.position)} />
            <span className={clsx(styles.previewText, "mono")}>
              {truncate(text.trim(), 200) || "Empty prompt"}
            </span>
            <span className={styles.previewModel}>{variant.model}</span>
          </Link>
        );
      })}
      {hidden > 0 && (
        <Button type="link" size="small" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show less" : `+${hidden} more prompts`}
        </Button>
      )}
    </div>
  );
}
