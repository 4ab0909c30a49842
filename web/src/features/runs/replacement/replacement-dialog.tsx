import { formatEstimate } from "@domain/format.ts";
import type { Model } from "@domain/models/model.ts";
import { suggestReplacements } from "@domain/models/replacements.ts";
import type { CreateSessionInput } from "@contract/runs/session.ts";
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

export interface Replacement {
  /** Brings the dataset and the evaluators. */
  taskId: string;
  prompt: CreateSessionInput["prompts"][number];
  /** The prompt's own, which is the baseline. */
  model: Model;
  /** The results page then offers to save over this prompt. */
  savedPromptId?: string;
}

interface Values {
  config: { early_stop: boolean; margin?: number | null; max_cost?: number | null };
}

const FIRST_VALUES: Values = { config: { early_stop: true, margin: DEFAULT_MARGIN } };

function choiceOf({ provider, id }: Model): ModelChoice {
  return { provider, model: id };
}

export function replacementLabel({ shutdown_date }: Model): string {
  return shutdown_date ? "Find a replacement" : "Find a cheaper model";
}

export function ReplacementDialog(props: Replacement & { onClose: () => void }): ReactNode {
  const { taskId, prompt, model, savedPromptId, onClose } = props;
  const navigate = useNavigate();
  const task = useTask(taskId).data;
  const others = useModels().models?.filter(
    ({ provider, id }) => provider !== model.provider || id !== model.id,
  );
  const [suggested] = useState(() => suggestReplacements(model, others ?? []).map(choiceOf));
  const [candidates, setCandidates] = useState(suggested);
  const start = useStartNewRun();
  const [form] = Form.useForm<Values>();
  const cap = Form.useWatch(["config", "max_cost"], form) ?? Infinity;
  const stopsEarly = Form.useWatch(["config", "early_stop"], form);

  const request: CreateSessionInput = {
    task_id: taskId,
    name: `Replacing ${model.id}`,
    prompts: [prompt],
    config: { dataset_id: task?.dataset_id, models: [choiceOf(model), ...candidates] },
  };
  const isReady = task && candidates.length > 0;
  const { data: estimate, error } = useEstimate(isReady ? request : null, null);
  const noneIsCheaper = suggested.length === 0 && !model.shutdown_date;
  const problem =
    candidates.length === 0
      ? `${noneIsCheaper ? "No model that you can reach has a lower price. " : ""}Choose at least one model.`
      : (error ?? start.error)?.message;
  const capWarnings = (estimate?.cost_expected ?? 0) > cap ? [CAP_BELOW_ESTIMATE] : [];
  const warnings = problem ? [] : [...(estimate?.warnings ?? []), ...capWarnings];

  function submit(values: Values): void {
    if (!isReady) return;
    const query = new URLSearchParams({ tab: "baseline", ...(savedPromptId && { savedPromptId }) });
    const config = { ...request.config, ...values.config, baseline: `${model.provider}/${model.id}` };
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
      title={`${replacementLabel(model)} ${model.shutdown_date ? "for" : "than"} ${model.id}`}
      submitLabel="Start Comparison"
      width={600}
      isPending={start.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        {model.shutdown_date && `Its shutdown date is ${model.shutdown_date}. `}This runs the prompt over the
        task&apos;s dataset on {model.id} and on each candidate, and names the cheapest that is no worse.
      </p>
      <Form.Item label="Candidates" htmlFor="replacement-candidates">
        <ModelsPicker
          id="replacement-candidates"
          models={others}
          value={candidates}
          onChange={setCandidates}
        />
      </Form.Item>
      <Row gutter={16}>
        <Col span={12}>
          <Form.Item name={["config", "margin"]} label="Margin">
            <MarginInput />
          </Form.Item>
        </Col>
        <Col span={12}>
          <CostCapField />
        </Col>
      </Row>
      <Form.Item
        name={["config", "early_stop"]}
        valuePropName="checked"
        extra={`Drops a candidate once it is clearly more than the margin behind ${model.id}.`}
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
