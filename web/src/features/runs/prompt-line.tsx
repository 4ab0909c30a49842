import { isOwnCode } from "@domain/runs/own-code.ts";
import type { Message } from "@domain/prompts/prompt.ts";
import { truncate } from "@domain/text.ts";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./runs.module.css";
import { PromptLabel } from "./prompt-label.tsx";

/** A prompt's label and its start, for a parent that lays them out in a row. */
export function PromptLine({
  prompt,
}: {
  prompt: { label?: string; provider?: string; messages: Message[] };
}): ReactNode {
  const text = isOwnCode(prompt)
    ? "Own code"
    : prompt.messages
        .map(({ content }) => truncate(content, 300))
        .join("\n")
        .trim();
  return (
    <>
      <PromptLabel label={prompt.label ?? ""} />
      <span className={clsx(styles.preview, "mono")} title={text}>
        {text || "(empty)"}
      </span>
    </>
  );
}
