import type { Optimization } from "@contract/assistant/optimization.ts";
import { keepingSentence } from "@domain/optimizer/conclusion.ts";
import { formatCount, formatDollars } from "@domain/format.ts";
import { Alert, Button, Flex, Tag } from "antd";
import type { ReactNode } from "react";
import { useNavigate, useParams } from "react-router-dom";
import { useOptimization, useOptimizationCommand } from "@/data/assistant/optimizations.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { AdoptButtons } from "../adopt-buttons.tsx";
import { Family } from "./family.tsx";
import { STATUS_NAMES } from "./optimization-list.tsx";
import styles from "./optimizer.module.css";
import { ProgressChart } from "./progress-chart.tsx";

const RAISE = 1.25;

function Commands({ id, task_id, status, max_cost, max_calls, test_session_id }: Optimization): ReactNode {
  const navigate = useNavigate();
  const command = useOptimizationCommand(id);
  const confirm = useConfirmDelete();
  const raised = {
    ...(max_cost && { max_cost: max_cost * RAISE }),
    ...(max_calls && { max_calls: Math.ceil(max_calls * RAISE) }),
  };
  const remove = (): void =>
    command.mutate("delete", { onSuccess: () => void navigate(`/tasks/${task_id}`, { replace: true }) });
  return (
    <EditorsOnly>
      {status === "in_progress" && <Button onClick={() => command.mutate("cancel")}>Cancel</Button>}
      {(status === "paused" || status === "cancelled") && (
        <Button type="primary" onClick={() => command.mutate({})}>
          Resume
        </Button>
      )}
      {status === "paused" && test_session_id && (
        <Button onClick={() => command.mutate(raised)}>Resume with a quarter more budget</Button>
      )}
      <Button
        danger
        onClick={() =>
          confirm({
            title: "Delete this optimisation?",
            question: "Its candidates are deleted. Its test session stays.",
            onConfirm: remove,
          })
        }
      >
        Delete
      </Button>
    </EditorsOnly>
  );
}

function Ending({
  test,
  candidates,
  best,
  settings,
  task_id,
  test_session_id,
  status,
}: Optimization): ReactNode {
  const navigate = useNavigate();
  const chosen = candidates.find(({ id, parent }) => id === best && parent !== null);
  const isDone = status === "completed";
  const untested = isDone
    ? keepingSentence(candidates)
    : "The best so far has not been tested, and its validation score flatters it.";
  return (
    <Section title="Verdict">
      <Flex vertical gap={12}>
        <Alert type={test?.recommended ? "success" : "info"} showIcon title={test?.sentence ?? untested} />
        {test && test.best.avg_cost !== null && test.original.avg_cost !== null && (
          <span>
            1,000 calls cost {formatDollars(1000 * test.best.avg_cost)} with the best prompt, and{" "}
            {formatDollars(1000 * test.original.avg_cost)} with the original.
          </span>
        )}
        <Flex gap={8} wrap>
          <EditorsOnly>
            {chosen && (
              <AdoptButtons
                taskId={task_id}
                messages={chosen.messages}
                target={undefined}
                settings={settings}
                addedName="Optimised prompt"
                isTargetEdited={false}
                isAdvised={test?.recommended ?? false}
                addLabel={test?.recommended ? "Add as a new variant" : "Add it as a variant anyway"}
                onAdopted={() => void navigate(`/playground/${task_id}`)}
              />
            )}
          </EditorsOnly>
          {test_session_id && (
            <LinkButton to={`/test-results/${test_session_id}`}>See the test rows</LinkButton>
          )}
        </Flex>
      </Flex>
    </Section>
  );
}

function Progress(optimization: Optimization): ReactNode {
  const { status, reason, cost, calls, max_cost, max_calls, warnings, simulated, test_session_id } =
    optimization;
  return (
    <div className={styles.page}>
      <Flex gap={8} align="center" wrap role="status">
        <Tag color={status === "completed" ? "success" : undefined}>
          {status === "in_progress" && test_session_id ? "Testing" : STATUS_NAMES[status]}
        </Tag>
        <SimulatedMark simulated={simulated} />
        <span className={styles.quiet}>
          {formatDollars(cost)}
          {max_cost && ` of ${formatDollars(max_cost)}`} · {formatCount(calls)}
          {max_calls && ` of ${formatCount(max_calls)}`} calls
          {status !== "paused" && reason && ` · ${reason}`}
        </span>
      </Flex>
      {[...(status === "paused" && reason ? [reason] : []), ...warnings].map((warning) => (
        <Alert key={warning} type="warning" showIcon title={warning} />
      ))}
      {status !== "in_progress" && <Ending {...optimization} />}
      <Section
        title="Best score so far"
        hint="On the validation rows, which choose the best. Only the test at the end is proof."
      >
        <ProgressChart {...optimization} />
      </Section>
      <Section title="Candidates" hint="Each stands under the prompt that it was rewritten from.">
        <Family {...optimization} />
      </Section>
    </div>
  );
}

export function OptimizationPage(): ReactNode {
  const { optimizationId = "" } = useParams();
  const query = useOptimization(optimizationId);
  return (
    <>
      <PageHeader title="Optimisation">
        {query.data && <LinkButton to={`/tasks/${query.data.task_id}`}>View Task</LinkButton>}
        {query.data && <Commands {...query.data} />}
      </PageHeader>
      <Loaded keepsData query={query} failure="Failed to load the optimisation">
        {(optimization) => <Progress {...optimization} />}
      </Loaded>
    </>
  );
}
