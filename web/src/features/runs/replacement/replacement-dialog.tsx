import { fileTypesOf, readVariables } from "@domain/prompts/variable.ts";
import { formatEstimate } from "@domain/format.ts";
import type { Model } from "@domain/models/model.ts";
import { suggestReplacements } from "@domain/models/replacements.ts";
import type { CreateSessionInput, PromptInput } from "@contract/runs/session.ts";
import { DEFAULT_MARGIN } from "@domain/stats/sums.ts";
import { Alert, Checkbox, Col, Form, Row } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useModels } from "@/data/models/queries.ts";
import { useEstimate } from "@/data/runs/estimate.ts";
import { useStartNewRun } from "@/data/runs/mutations.ts";
import { useTask } from "@/data/tasks/queries.ts";
import { CAP_BELOW_ESTIMATE, CostCapField } from "@/ui/controls/cost-cap-field.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { MarginInput } from "@/ui/controls/margin-input.tsx";
import { ModelsPicker, type ModelChoice } from "@/ui/prompts/model-picker.tsx";
import { OtherTaskField } from "./other-task-field.tsx";

export interface Replacement {
  /** Brings the dataset and the evaluators. Without one, the user chooses a task. */
  taskId: string | null;
  prompt: PromptInput;
  /** The results page then offers to save over this prompt. */
  savedPromptId?: string;
}

interface Replaced {
  /** The prompt's own, which is the baseline. */
  model: Model;
  /** No provider lists it, so it cannot be run, and the candidates are compared with each other. */
  isGone: boolean;
}

interface Values {
  config: { early_stop: boolean; margin?: number | null; max_cost?: number | null };
}

const FIRST_VALUES: Values = { config: { early_stop: true, margin: DEFAULT_MARGIN } };

function choiceOf({ provider, id }: Model): ModelChoice {
  return { provider, model: id };
}

export function replacementLabel({ model, isGone }: Replaced): string {
  return isGone || model.shutdown_date ? "Find a replacement" : "Find a cheaper model";
}

function introduction({ model: { id, shutdown_date }, isGone }: Replaced): string {
  const runs = "This runs the prompt over the task's dataset on";
  if (isGone)
    return `No connected provider lists ${id}, so it cannot be the baseline. ${runs} each candidate, and compares them with each other.`;
  const date = shutdown_date ? `Its shutdown date is ${shutdown_date}. ` : "";
  return `${date}${runs} ${id} and on each candidate, and names the cheapest that is no worse.`;
}

export function ReplacementDialog(props: Replacement & Replaced & { onClose: () => void }): ReactNode {
  const { prompt, model, isGone, savedPromptId, onClose } = props;
  const [taskId, setTaskId] = useState(props.taskId);
  const navigate = useNavigate();
  const task = useTask(taskId ?? "").data;
  const others = useModels().models?.filter(
    ({ provider, id }) => provider !== model.provider || id !== model.id,
  );
  const hasTools = Boolean(prompt.functions?.length);
  const hasFiles = Boolean(prompt.variable_types ?? fileTypesOf(readVariables(task?.variables)));
  const able =
    others?.filter(
      ({ rules }) =>
        (!hasTools || rules.takes_tools !== "never") && (!hasFiles || rules.takes_images !== false),
    ) ?? [];
  const [suggested] = useState(() => suggestReplacements(model, able, isGone).map(choiceOf));
  const [candidates, setCandidates] = useState(suggested);
  const start = useStartNewRun();
  const [form] = Form.useForm<Values>();
  const cap = Form.useWatch(["config", "max_cost"], form) ?? Infinity;
  const stopsEarly = Form.useWatch(["config", "early_stop"], form);

  const request: CreateSessionInput = {
    task_id: taskId ?? "",
    name: `Replacing ${model.id}`,
    // A prompt is refused if its own model cannot be reached, even though the grid overrides that.
    prompts: [{ ...prompt, ...(isGone && candidates[0]) }],
    config: { dataset_id: task?.dataset_id, models: isGone ? candidates : [choiceOf(model), ...candidates] },
  };
  const isReady = task && candidates.length > 0;
  const { data: estimate, error } = useEstimate(isReady ? request : null, null);
  const mustGo = isGone || model.shutdown_date !== null;
  const noneIsCheaper = suggested.length === 0 && !mustGo;
  const problem =
    candidates.length === 0
      ? `${noneIsCheaper ? "No model that you can reach has a lower price. " : ""}Choose at least one model.`
      : taskId === null
        ? "Choose a task."
        : (error ?? start.error)?.message;
  const capWarnings = (estimate?.cost_expected ?? 0) > cap ? [CAP_BELOW_ESTIMATE] : [];
  const warnings = problem ? [] : [...(estimate?.warnings ?? []), ...capWarnings];

  function submit(values: Values): void {
    if (!isReady) return;
    const query = new URLSearchParams({
      ...(!isGone && { tab: "baseline" }),
      ...(savedPromptId && { savedPromptId }),
    });
    const config = {
      ...request.config,
      ...values.config,
      ...(!isGone && { baseline: `${model.provider}/${model.id}` }),
    };
    start.mutate(
      { ...request, config },
      {
        onSuccess: ({ id }) => void navigate(`/test-results/${id}?${query.toString()}`),
      },
    );
  }

  return (
    <FormDialog<Values>
      form={form}
      initialValues={FIRST_VALUES}
      title={`${replacementLabel(props)} ${mustGo ? "for" : "than"} ${model.id}`}
      submitLabel="Start Comparison"
      width={600}
      isPending={start.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{introduction(props)}</p>
      {props.taskId === null && <OtherTaskField value={taskId} onChange={setTaskId} />}
      <Form.Item label="Candidates" htmlFor="replacement-candidates">
        <ModelsPicker
          id="replacement-candidates"
          models={others}
          value={candidates}
          onChange={setCandidates}
        />
      </Form.Item>
      <Row gutter={16}>
        {!isGone && (
          <Col span={12}>
            <Form.Item name={["config", "margin"]} label="Margin">
              <MarginInput />
            </Form.Item>
          </Col>
        )}
        <Col span={12}>
          <CostCapField />
        </Col>
      </Row>
      <Form.Item
        name={["config", "early_stop"]}
        valuePropName="checked"
        extra={`Drops a candidate once it is clearly ${isGone ? "behind another" : `more than the margin behind ${model.id}`}.`}
      >
        <Checkbox>Stop early</Checkbox>
      </Form.Item>
      <Alert
        role="status"
        type={problem ? "error" : "info"}
        title={
          problem ??
          (estimate
            ? `${countOf(estimate.calls, "call")}. Expected cost: ${formatEstimate(estimate.cost_expected)}.${stopsEarly ? " Stopping early may make it less." : ""}`
            : "Counting...")
        }
        description={warnings.length > 0 && warnings.map((warning) => <div key={warning}>{warning}</div>)}
      />
    </FormDialog>
  );
}
