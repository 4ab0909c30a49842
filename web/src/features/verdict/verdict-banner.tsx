import { InfoCircleOutlined, TrophyFilled } from "@ant-design/icons";
import { Button, Tag } from "antd";
import { useState, type ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { useRunVerdict } from "@/data/verdict/queries.ts";
import { MethodDialog } from "./method-dialog.tsx";
import styles from "./verdict.module.css";

interface Props {
  run: Pick<Run, "id" | "finished">;
  /** A strip across a panel, in place of a card. */
  compact?: boolean;
}

/** The run's finding in one sentence. It shows nothing until a row has a score. */
export function VerdictBanner({ run, compact = false }: Props): ReactNode {
  const verdict = useRunVerdict(run.id);
  const [isExplaining, setExplaining] = useState(false);
  if (!verdict?.configs.some(({ scored }) => scored > 0)) return null;

  const provisional = !run.finished;
  const isWon = verdict.winner !== null && !provisional;
  return (
    <section aria-label="Verdict" className={styles.banner} data-compact={compact} data-won={isWon}>
      {isWon ? <TrophyFilled aria-hidden /> : <InfoCircleOutlined aria-hidden />}
      {provisional && (
        <Tag color="warning" title="The session has not finished. An early lead often disappears.">
          Provisional
        </Tag>
      )}
      <p>{verdict.sentence}</p>
      <Button type="link" size="small" onClick={() => setExplaining(true)}>
        How is this decided?
      </Button>
      {isExplaining && <MethodDialog verdict={verdict} onClose={() => setExplaining(false)} />}
    </section>
  );
}
