import {
  CheckCircleFilled,
  ClockCircleOutlined,
  CloseCircleFilled,
  LoadingOutlined,
  WarningFilled,
} from "@ant-design/icons";
import type { WizardStep } from "@contract/assistant/wizard.ts";
import type { ReactNode } from "react";
import { STEP_LABELS } from "./step-labels.ts";
import styles from "./wizard.module.css";

const ICONS: Record<WizardStep["status"], ReactNode> = {
  waiting: <ClockCircleOutlined aria-label="Waiting" />,
  running: <LoadingOutlined aria-label="Running" />,
  done: <CheckCircleFilled aria-label="Done" />,
  skipped: <WarningFilled aria-label="Skipped" />,
  failed: <CloseCircleFilled aria-label="Failed" />,
};

export function StepList({ steps }: { steps: WizardStep[] }): ReactNode {
  return (
    <ol aria-label="Steps" className={styles.steps}>
      {steps.map(({ step, status, error }) => (
        <li key={step} data-status={status}>
          {ICONS[status]}
          <div>
            {STEP_LABELS[step]}
            {error !== null && (
              <p className={styles.quiet}>{status === "skipped" ? `Skipped. ${error}` : error}</p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
