import { withoutEmptyStarter } from "@domain/prompts/prompt.ts";
import { Alert, Button } from "antd";
import { useMemo, useState, type ReactNode } from "react";
import { useLocation } from "react-router-dom";
import { useTaskDataset } from "@/data/datasets/queries.ts";
import { useDeployedVariantId } from "@/data/tasks/overview.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { useVariants } from "@/data/tasks/variants/queries.ts";
import { RunEstimate } from "@/features/runs/setup/run-estimate.tsx";
import { GenerateSchemaButton } from "@/features/assistant/generate-buttons.tsx";
import { GenerateDataButton } from "@/features/assistant/generate-data-button.tsx";
import { GeneratePromptButton } from "@/features/assistant/generate-prompt-button.tsx";
import { CurrentValuesPanel } from "@/features/playground/running/current-values-panel.tsx";
import { RunAllButton } from "@/features/playground/running/run-all-button.tsx";
import { columnsNeededBy, hasVariables, toRunRequest } from "@/features/playground/running/run-request.ts";
import { SaveIndicator } from "@/features/playground/save-indicator.tsx";
import { useCurrentValues } from "@/features/playground/running/use-current-values.ts";
import { useRunAll } from "@/features/playground/running/use-run-all.ts";
import { MOST_VARIANTS_SHOWN, useShownVariants } from "@/features/playground/use-shown-variants.ts";
import { VariantBoard } from "@/features/playground/variant-board.tsx";
import { VariantChooser } from "@/features/playground/variant-chooser.tsx";
import { ChooseTaskButton } from "@/features/tasks/choose-task-button.tsx";
import { TaskLoader } from "@/features/tasks/task-loader.tsx";
import { TaskName } from "@/features/tasks/task-name.tsx";
import { WizardNotice } from "@/features/assistant/wizard/wizard-notice.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { SplitPane } from "@/ui/layout/split-pane.tsx";
import styles from "./playground.module.css";
import { PlaygroundTabs } from "./playground-tabs.tsx";
import { usePlaygroundAddress } from "./use-playground-address.ts";
import { ReplaceModel, SavedPromptActions } from "./variant-actions.tsx";

/** The prompts get most of the room, and give some of it up while results are being read. */
const WHILE_WRITING = { name: "prompt-height", initial: 55 };
const BESIDE_RESULTS = { name: "prompt-height-over-results", initial: 35 };

function Playground({ task }: { task: Task }): ReactNode {
  const { variants: allVariants, query } = useVariants(task.id);
  const state: unknown = useLocation().state;
  const [openedId] = useState(typeof state === "string" ? state : undefined);
  const { shown: variants, show } = useShownVariants(task.id, allVariants, openedId);
  const dataset = useTaskDataset(task);
  // Typed values fill any variable.
  const columns = task.dataset_id === null ? undefined : dataset?.columns;
  const runnable = variants && withoutEmptyStarter(variants, ({ position }) => position);
  const address = usePlaygroundAddress();
  const deployedId = useDeployedVariantId(task);
  const current = useCurrentValues(task);
  const runAll = useRunAll(task, runnable, current, {
    session: address.showSession,
    currentValues: () => address.showTab("dataset"),
  });
  const showsOutputs = address.tab === "dataset" && task.dataset_id === null && current.outputs.length > 0;
  const showsResults = address.tab === "evaluation" || showsOutputs;
  const usesVariables = hasVariables(variants ?? []);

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
        {variants && allVariants && <VariantChooser all={allVariants} shown={variants} onShow={show} />}
        <ChooseTaskButton currentId={task.id} />
        <GeneratePromptButton
          variants={variants ?? []}
          hasRoom={(allVariants ?? []).length < MOST_VARIANTS_SHOWN}
        />
        {runnable && task.dataset_id !== null && <RunEstimate request={toRunRequest(task, runnable)} />}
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
      <WizardNotice taskId={task.id} sessionId={address.sessionId}>
        {task.dataset_id !== null && <GenerateDataButton taskId={task.id} datasetId={task.dataset_id} />}
        <Button onClick={() => address.showTab("dataset")}>Import Samples</Button>
      </WizardNotice>
      <SplitPane
        label="Height of the prompts"
        {...(showsResults ? BESIDE_RESULTS : WHILE_WRITING)}
        top={
          variants && allVariants ? (
            <VariantBoard
              taskId={task.id}
              variants={allVariants}
              shown={variants}
              leftOutId={variants.find((variant) => !runnable?.includes(variant))?.id}
              taskFormat={task}
              deployedId={deployedId}
              columns={columns}
              openedId={openedId}
              ExtraActions={SavedPromptActions}
              ShutdownAction={ReplaceModel}
              SchemaGenerator={GenerateSchemaButton}
            />
          ) : (
            notLoaded
          )
        }
        bottom={
          <PlaygroundTabs
            task={task}
            neededColumns={neededColumns}
            hasVariables={usesVariables}
            withoutDataset={
              task.dataset_id === null ? (
                <CurrentValuesPanel current={current} names={neededColumns} hasVariables={usesVariables} />
              ) : undefined
            }
          />
        }
      />
    </div>
  );
}

export function PlaygroundPage(): ReactNode {
  return <TaskLoader title="Prompt Playground">{(task) => <Playground task={task} />}</TaskLoader>;
}
