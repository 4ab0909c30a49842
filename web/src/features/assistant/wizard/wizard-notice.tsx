import type { Wizard } from "@contract/assistant/wizard.ts";
import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useRetryWizard } from "@/data/assistant/wizard/mutations.ts";
import { useWizard } from "@/data/assistant/wizard/queries.ts";
import { useRuns } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { useStoredChoice } from "@/ui/controls/use-stored-choice.ts";
import { wizardAddress } from "./addresses.ts";
import { STEP_LABELS } from "./step-labels.ts";
import styles from "./wizard.module.css";

interface Props {
  taskId: string;
  sessionId: string | null;
  /** The ways to add samples. */
  children: ReactNode;
}

/** These are skipped only for lack of samples, which the notice says in its first sentence. */
const NEED_SAMPLES = ["session", "evaluation"];

function Notice({ wizard, children }: { wizard: Wizard; children: ReactNode }): ReactNode {
  const [choice, choose] = useStoredChoice(`wizard-notice.${wizard.session_id ?? wizard.id}`, [
    "shown",
    "dismissed",
  ]);
  const retry = useRetryWizard(wizard.id);
  const navigate = useNavigate();
  const runs = useRuns(wizard.task_id ?? "").data;
  if (choice === "dismissed" || (wizard.session_id === null && runs?.length !== 0)) return null;

  const skipped = wizard.steps.filter(
    ({ step, status }) => status === "skipped" && !NEED_SAMPLES.includes(step),
  );
  const showProgress = (): void => void navigate(wizardAddress(wizard.id));
  const message = (
    <div className={styles.notice}>
      <div>
        {wizard.session_id === null
          ? "Your task is ready, but it got no samples, so nothing has been evaluated. Retry, or add your own and run it."
          : `${countOf(wizard.samples, "generated sample")} cannot show which prompt is better. Add more, ideally real ones, and run again.`}
        {skipped.length > 0 && (
          <ul aria-label="Skipped steps">
            {skipped.map(({ step, error }) => (
              <li key={step}>
                <strong>Skipped: {STEP_LABELS[step]}.</strong> {error}
              </li>
            ))}
          </ul>
        )}
      </div>
      {skipped.length > 0 && (
        <Button
          loading={retry.isPending}
          onClick={() => retry.mutate(undefined, { onSuccess: showProgress })}
        >
          Retry Skipped Steps
        </Button>
      )}
      {children}
    </div>
  );
  return (
    <Alert
      banner
      role="note"
      type={skipped.length > 0 ? "warning" : "info"}
      title={message}
      closable={{ "aria-label": "Dismiss", onClose: () => choose("dismissed") }}
    />
  );
}

/** Shown only with the session that the wizard ran or, if it had no samples to run, until the task has a session. */
export function WizardNotice({ taskId, sessionId, children }: Props): ReactNode {
  const wizard = useWizard({ task_id: taskId }).data;
  if (wizard?.status !== "completed" || wizard.session_id !== sessionId) return null;
  return <Notice wizard={wizard}>{children}</Notice>;
}
