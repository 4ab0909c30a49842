import { truncate } from "@domain/text.ts";
import type { Wizard } from "@contract/assistant/wizard.ts";
import { Alert, Button, Progress } from "antd";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useDiscardWizard, useRetryWizard, WIZARD_FAILED } from "@/data/assistant/wizard/mutations.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { WIZARD_PATH } from "./addresses.ts";
import { StepList } from "./step-list.tsx";
import styles from "./wizard.module.css";

function Failure({ wizard: { id, prompt, task_id, steps } }: { wizard: Wizard }): ReactNode {
  const retry = useRetryWizard(id);
  const discard = useDiscardWizard(id);
  const navigate = useNavigate();
  const failed = steps.findLast(({ status }) => status === "failed");
  const backToForm = (): void => void navigate(WIZARD_PATH, { state: prompt, replace: true });

  return (
    <>
      <Alert showIcon type="error" title={WIZARD_FAILED} description={failed?.error} />
      <div className={styles.actions}>
        <Button
          loading={discard.isPending}
          onClick={() => discard.mutate(undefined, { onSuccess: backToForm })}
        >
          Start Over
        </Button>
        {task_id && <LinkButton to={`/playground/${task_id}`}>Open Task</LinkButton>}
        {failed?.error_code === "account_limit_reached" && (
          <LinkButton to="/account">Go to Account</LinkButton>
        )}
        <Button type="primary" loading={retry.isPending} onClick={() => retry.mutate()}>
          Retry
        </Button>
      </div>
    </>
  );
}

export function WizardProgress({ wizard }: { wizard: Wizard }): ReactNode {
  const hasFailed = wizard.status === "failed";
  return (
    <Section
      title="Creating your task"
      hint={<span className={styles.typed}>{truncate(wizard.prompt, 200)}</span>}
    >
      <Progress
        aria-label="Progress"
        percent={wizard.progress}
        status={hasFailed ? "exception" : "active"}
        format={() => `${wizard.progress}%`}
      />
      {!hasFailed && (
        <p className={styles.quiet}>About {wizard.seconds_left} s left. It goes on if you leave this page.</p>
      )}
      <StepList steps={wizard.steps} />
      {hasFailed && <Failure wizard={wizard} />}
    </Section>
  );
}
