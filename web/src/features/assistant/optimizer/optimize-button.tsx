import type { NewOptimizationInput } from "@contract/assistant/optimization.ts";
import { formatCount, formatEstimate } from "@domain/format.ts";
import { LIMITS } from "@domain/limits.ts";
import { Alert, Button, Flex, Form, Select } from "antd";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router-dom";
import { useOptimizationEstimate, useStartOptimization } from "@/data/assistant/optimizations.ts";
import { useModels } from "@/data/models/queries.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { type ModelChoice, ModelPicker } from "@/ui/prompts/model-picker.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import styles from "./optimizer.module.css";

interface Props {
  taskId: string;
  /** The prompts to choose from: a task's variants, or one configuration of a run. */
  starts: Array<{
    label: string;
    source: Pick<NewOptimizationInput, "variant_id" | "config_id" | "dataset_id">;
  }>;
}

interface Fields {
  start: number;
  max_cost?: number | null;
  max_calls?: number | null;
  proposer?: ModelChoice | null;
  cheaper?: ModelChoice | null;
}

const INITIAL: Fields = { start: 0, max_cost: 1 };

function requestOf(
  { start, max_cost, max_calls, proposer, cheaper }: Fields,
  starts: Props["starts"],
): NewOptimizationInput {
  return {
    ...starts[start]?.source,
    max_cost,
    max_calls,
    proposer_model: proposer?.model,
    proposer_provider: proposer?.provider,
    cheaper_model: cheaper?.model,
    cheaper_provider: cheaper?.provider,
  };
}

function Purchase({ taskId, request }: { taskId: string; request: NewOptimizationInput }): ReactNode {
  const hasBudget = Boolean(request.max_cost ?? request.max_calls);
  const { data, error } = useOptimizationEstimate(taskId, hasBudget ? request : undefined);
  if (!hasBudget) return <Alert type="info" showIcon title="Enter a budget in dollars, in calls, or both." />;
  if (error) return <Alert type="error" showIcon title={error.message} />;
  if (!data) return <p className={styles.quiet}>Working out what this buys...</p>;
  const { rows, rewrites, test_calls, test_cost, warnings } = data;
  return (
    <Flex vertical gap={8} role="status">
      <span>
        This buys about {countOf(rewrites, "rewrite")}, learned from {rows.train} samples and chosen on{" "}
        {rows.validation}. The best is then tested on {rows.test} others, for which {formatCount(test_calls)}{" "}
        calls{test_cost ? ` and ${formatEstimate(test_cost)}` : ""} are set aside.
      </span>
      {warnings.map((warning) => (
        <Alert key={warning} type="warning" showIcon title={warning} />
      ))}
    </Flex>
  );
}

function OptimizeDialog({ taskId, starts, onClose }: Props & { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const { models } = useModels();
  const start = useStartOptimization(taskId);
  const [form] = Form.useForm<Fields>();
  const current = { ...INITIAL, ...Form.useWatch((fields: Fields) => fields, form) };
  return (
    <FormDialog<Fields>
      title="Optimise a prompt"
      submitLabel="Start"
      width={600}
      isNew
      form={form}
      initialValues={INITIAL}
      isPending={start.isPending}
      onSubmit={(fields) =>
        start.mutate(requestOf(fields, starts), {
          onSuccess: ({ id }) => void navigate(`/optimizations/${id}`),
        })
      }
      onClose={onClose}
    >
      <div className={styles.fields}>
        <Form.Item name="max_cost" label="Budget">
          <NumberInput prefix="$" placeholder="None" above={0} max={LIMITS.runCapDollars} />
        </Form.Item>
        <Form.Item name="max_calls" label="Most calls">
          <NumberInput placeholder="None" min={1} precision={0} max={LIMITS.runCalls} />
        </Form.Item>
        <Form.Item name="start" label="Start from">
          <Select options={starts.map(({ label }, value) => ({ label, value }))} />
        </Form.Item>
        <Form.Item name="proposer" label="Rewritten by">
          <ModelPicker allowClear models={models} placeholder="Default model" />
        </Form.Item>
      </div>
      <Form.Item
        name="cheaper"
        label="Make it cheaper (optional)"
        extra="Aims for the same quality on this model, within 5 points, in place of a higher score."
      >
        <ModelPicker allowClear models={models} placeholder="Keep its model" />
      </Form.Item>
      <Purchase taskId={taskId} request={requestOf(current, starts)} />
    </FormDialog>
  );
}

export function OptimizeButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <EditorsOnly>
      <Button disabled={props.starts.length === 0} onClick={() => setOpen(true)}>
        Optimise
      </Button>
      {isOpen && <OptimizeDialog {...props} onClose={() => setOpen(false)} />}
    </EditorsOnly>
  );
}
