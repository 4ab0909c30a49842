import { FileSearchOutlined } from "@ant-design/icons";
import { Alert } from "antd";
import { useMemo, type ReactNode } from "react";
import { useParams } from "react-router-dom";
import { useTask, type Task } from "@/data/tasks/queries.ts";
import { useVariants } from "@/data/variants/queries.ts";
import { RunAllButton } from "@/features/playground/run-all-button.tsx";
import { columnsNeededBy, hasVariables } from "@/features/playground/run-request.ts";
import { SaveIndicator } from "@/features/playground/save-indicator.tsx";
import { useRunAll } from "@/features/playground/use-run-all.ts";
import { MOST_VARIANTS_SHOWN, VariantBoard } from "@/features/playground/variant-board.tsx";
import { ChooseTaskButton } from "@/features/tasks/choose-task-button.tsx";
import { TaskName } from "@/features/tasks/task-name.tsx";
import { EmptyState } from "@/ui/empty-state.tsx";
import { LinkButton } from "@/ui/link-button.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loading } from "@/ui/loading.tsx";
import { PageHeader } from "@/ui/page-header.tsx";
import { SplitPane } from "@/ui/split-pane.tsx";
import styles from "./playground.module.css";
import { PlaygroundTabs } from "./playground-tabs.tsx";
import { usePlaygroundAddress } from "./use-playground-address.ts";

function Playground({ task }: { task: Task }): ReactNode {
  const { variants: allVariants, query } = useVariants(task.id);
  const variants = allVariants?.slice(0, MOST_VARIANTS_SHOWN);
  const runAll = useRunAll(task, variants, usePlaygroundAddress().showSession);

  // The same array for as long as the names are the same, so that typing does not redraw the tables below.
  const neededNames = columnsNeededBy(variants ?? []).join("\n");
  const neededColumns = useMemo(() => neededNames.split("\n").filter(Boolean), [neededNames]);

  const notLoaded = query.error ? (
    <LoadError title="Error loading task" query={query} />
  ) : (
    <Loading label="Loading prompts..." />
  );

  return (
    <div className={styles.page}>
      <PageHeader title={task.name} heading={<TaskName task={task} />}>
        <SaveIndicator />
        <ChooseTaskButton currentId={task.id} />
        <RunAllButton runAll={runAll} />
      </PageHeader>
      {runAll.refusal !== null && (
        <Alert
          banner
          type="error"
          title={runAll.refusal}
          closable={{ "aria-label": "Dismiss", onClose: runAll.dismissRefusal }}
        />
      )}
      <SplitPane
        label="Height of the prompts"
        name="prompt-height"
        top={variants ? <VariantBoard taskId={task.id} variants={variants} /> : notLoaded}
        bottom={
          <PlaygroundTabs
            task={task}
            neededColumns={neededColumns}
            hasVariables={hasVariables(variants ?? [])}
          />
        }
      />
    </div>
  );
}

export function PlaygroundPage(): ReactNode {
  const { taskId = "" } = useParams();
  const query = useTask(taskId);
  if (query.data) return <Playground key={taskId} task={query.data} />;

  return (
    <>
      <PageHeader title="Prompt Playground" />
      {query.isPending && <Loading label="Loading task..." />}
      {query.isError && <LoadError title="Error loading task" query={query} />}
      {query.isSuccess && (
        <EmptyState icon={<FileSearchOutlined />} title="Task not found" hint="It may have been deleted.">
          <LinkButton to="/tasks">Back to Tasks</LinkButton>
        </EmptyState>
      )}
    </>
  );
}
