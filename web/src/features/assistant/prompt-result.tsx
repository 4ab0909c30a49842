import { isBlankMessage, type Message } from "@domain/prompts/prompt.ts";
import { Segmented } from "antd";
import { useState, type ReactNode } from "react";
import { TextDiff } from "@/ui/text/text-diff.tsx";
import styles from "./assistant.module.css";
import { ResultCard } from "./result-card.tsx";

type View = "Prompt" | "Changes";

interface Props {
  title: string;
  messages: Message[];
  /** What it would replace. */
  original: Message[];
  firstView: View;
  simulated: boolean;
}

function asText(messages: Message[]): string {
  return messages
    .filter((message) => !isBlankMessage(message))
    .map(({ role, content }) => `${role.toUpperCase()}\n${content}`)
    .join("\n\n");
}

export function PromptResult({ title, messages, original, firstView, simulated }: Props): ReactNode {
  const [view, setView] = useState(firstView);
  const [before, after] = [asText(original), asText(messages)];
  const views = before !== "" && (
    <Segmented<View>
      size="small"
      aria-label="View"
      options={["Prompt", "Changes"]}
      value={view}
      onChange={setView}
    />
  );

  return (
    <ResultCard title={title} simulated={simulated} extra={views}>
      <div className={styles.padded}>
        <TextDiff before={views && view === "Changes" ? before : after} after={after} />
      </div>
    </ResultCard>
  );
}
