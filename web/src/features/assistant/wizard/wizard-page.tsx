import type { Wizard } from "@contract/assistant/wizard.ts";
import { Alert } from "antd";
import { useEffect, type ReactNode } from "react";
import { Navigate, useSearchParams } from "react-router-dom";
import { forgetCachedContent } from "@/data/assistant/wizard/mutations.ts";
import { useWizard } from "@/data/assistant/wizard/queries.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { WizardForm } from "./wizard-form.tsx";
import { WizardProgress } from "./wizard-progress.tsx";
import styles from "./wizard.module.css";

function ToEvaluation({ wizard: { task_id, session_id } }: { wizard: Wizard }): ReactNode {
  useEffect(forgetCachedContent, []);
  const query = session_id ? `tab=evaluation&sessionId=${session_id}` : "tab=dataset";
  return <Navigate replace to={`/playground/${task_id ?? ""}?${query}`} />;
}

function Started({ id }: { id: string }): ReactNode {
  const query = useWizard({ id });
  const wizard = query.data;
  if (wizard?.status === "completed") return <ToEvaluation wizard={wizard} />;
  return (
    <>
      {query.error && <LoadError title="Failed to load the progress" query={query} />}
      {query.isPending && <Loading />}
      {wizard && <WizardProgress wizard={wizard} />}
      {wizard === null && (
        <>
          <Alert showIcon type="warning" title="Task not found. It may have been deleted." />
          <WizardForm />
        </>
      )}
    </>
  );
}

export function WizardPage(): ReactNode {
  const id = useSearchParams()[0].get("wizard");
  return (
    <div className={styles.page}>
      <PageHeader title="Create with AI" />
      {id === null ? <WizardForm /> : <Started key={id} id={id} />}
    </div>
  );
}
