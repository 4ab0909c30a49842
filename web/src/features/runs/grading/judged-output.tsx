import { fillPrompt } from "@domain/conversations/fill-prompt.ts";
import { laterMessages } from "@domain/conversations/steps.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { splitThinking } from "@domain/models/thinking.ts";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { BlindOutput } from "@/data/runs/grading/queries.ts";
import { LongText } from "@/ui/text/long-text.tsx";
import { Transcript } from "@/ui/values/transcript.tsx";
import styles from "./judge-check.module.css";

interface Props {
  item: BlindOutput;
  expectedColumn: string | null;
  /** Shows the whole output, not its start. */
  whole?: boolean;
}

/** What the judge was shown. */
export function JudgedOutput({ item, expectedColumn, whole = false }: Props): ReactNode {
  const { answer } = splitThinking(item.output);
  const filled = fillPrompt(item, item.values);
  const steps = laterMessages(filled, item.steps);
  return (
    <div className={styles.sides}>
      <div className={styles.stack}>
        <Transcript prefix="Input · " messages={filled.messages} limit={whole ? 1000 : 200} />
        {steps.length > 0 && <Transcript messages={steps} limit={whole ? 1000 : 200} />}
        {item.context !== null && (
          <div>
            <div className={styles.label}>Context</div>
            <LongText text={item.context} limit={whole ? 1000 : 200} />
          </div>
        )}
      </div>
      <div className={styles.stack}>
        <div role="group" aria-label="Output">
          <div className={styles.label}>Output</div>
          {whole ? <div className={clsx(styles.whole, "mono")}>{answer}</div> : <LongText text={answer} />}
        </div>
        {expectedColumn !== null && (
          <div>
            <div className={styles.label}>Expected</div>
            <LongText text={valueOf(item.values, expectedColumn) ?? ""} />
          </div>
        )}
      </div>
    </div>
  );
}
