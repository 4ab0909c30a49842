import { Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { useSaveEvaluator, type EvaluatorInput } from "@/data/evaluators/mutations.ts";
import { useModels } from "@/data/models/queries.ts";
import { FormDialog } from "@/ui/form-dialog.tsx";
import { ModelPicker, type ModelChoice } from "@/ui/model-picker.tsx";
import styles from "./evaluators.module.css";

const LONGEST_RUBRIC = 20_000;

interface Fields {
  name: string;
  goal: string;
  instructions: string;
  expected_column?: string | null;
  judge: ModelChoice | null;
}

interface Props {
  taskId: string;
  evaluator: EvaluatorInput;
  spareColumns: string[];
  onClose: () => void;
}

export function EvaluatorDialog({ taskId, evaluator, spareColumns, onClose }: Props): ReactNode {
  const saveEvaluator = useSaveEvaluator(taskId);
  const { models } = useModels();
  const { id, position, provider, model } = evaluator;

  function save({ name, goal, instructions, expected_column = null, judge }: Fields): void {
    const judgeModel = judge ?? { provider: null, model: null };
    saveEvaluator.mutate(
      { id, position, name: name.trim(), goal, instructions, expected_column, ...judgeModel },
      { onSuccess: onClose },
    );
  }

  return (
    <FormDialog<Fields>
      title={id ? "Edit KPI" : "Add KPI"}
      submitLabel="Save"
      width={600}
      initialValues={{ ...evaluator, judge: provider && model ? { provider, model } : null }}
      isPending={saveEvaluator.isPending}
      onSubmit={save}
      onClose={onClose}
    >
      <Form.Item
        name="name"
        label="Name"
        rules={[{ required: true, whitespace: true, message: "KPI name is required" }]}
      >
        <Input maxLength={200} placeholder="Accuracy" autoComplete="off" />
      </Form.Item>
      <Form.Item
        name="goal"
        label="Goal"
        rules={[{ required: true, whitespace: true, message: "KPI goal is required" }]}
      >
        <Input.TextArea
          maxLength={LONGEST_RUBRIC}
          autoSize={{ minRows: 2, maxRows: 8 }}
          placeholder="What does a good answer do?"
        />
      </Form.Item>
      <Form.Item name="instructions" label="Instructions (optional)">
        <Input.TextArea
          maxLength={LONGEST_RUBRIC}
          autoSize={{ minRows: 3, maxRows: 10 }}
          placeholder="What earns a 1, what earns a 0, and what lies between?"
        />
      </Form.Item>
      <div className={styles.pair}>
        <Form.Item name="expected_column" label="Expected answer column" extra="Only the judge sees it.">
          <Select
            allowClear
            placeholder="None"
            notFoundContent="Every column of the dataset is used by a prompt"
            options={spareColumns.map((column) => ({ value: column, label: column }))}
          />
        </Form.Item>
        <Form.Item name="judge" label="Judge model">
          <ModelPicker allowClear models={models} placeholder="Default model" />
        </Form.Item>
      </div>
    </FormDialog>
  );
}
