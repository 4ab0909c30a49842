import type { StoredResult } from "@domain/runs/run-rows.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Modal } from "antd";
import type { ReactNode } from "react";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { ConfigName } from "./config-header.tsx";
import styles from "../runs.module.css";
import { CallFacts, ResultOutput } from "./result-output.tsx";
import { SentParameters, Tokens, VerdictSections } from "./result-sections.tsx";

const OUTPUT_PREVIEW = 600;

interface Props {
  result: StoredResult;
  config: ConfigSummary;
  onClose: () => void;
}

export function ScoreDetails({ result, config, onClose }: Props): ReactNode {
  useReturnFocus();
  return (
    <Modal open title="Score Details" width={680} footer={null} onCancel={onClose}>
      <section className={styles.section} aria-label="Output">
        <ConfigName config={config} />
        <ResultOutput result={result} limit={OUTPUT_PREVIEW} />
        <div className={styles.facts}>
          <CallFacts call={result} />
          <Tokens result={result} />
        </div>
      </section>
      <VerdictSections result={result} config={config} />
      <SentParameters result={result} />
    </Modal>
  );
}
