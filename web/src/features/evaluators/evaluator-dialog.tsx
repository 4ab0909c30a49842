import { asksModel, isPairwise, EVALUATOR_TYPES, evaluatorProblem } from "@domain/evaluators/evaluator.ts";
import { Alert, Form, Input, Select } from "antd";
import { useState, type ReactNode } from "react";
import { useTaskDataset } from "@/data/datasets/queries.ts";
import { useSaveEvaluator, type EvaluatorInput } from "@/data/evaluators/mutations.ts";
import { useEvaluators } from "@/data/evaluators/queries.ts";
import { useModels } from "@/data/models/queries.ts";
import { useTask } from "@/data/tasks/queries.ts";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { ModelPicker } from "@/ui/prompts/model-picker.tsx";
import { AnyOfSuggestion } from "./any-of-suggestion.tsx";
import {
  chosenCheck,
  defaultsFor,
  expectedUse,
  toEvaluator,
  toFields,
  type Fields,
} from "./evaluator-form.ts";
import { kindOf } from "./evaluator-kinds.ts";
import styles from "./evaluators.module.css";
import { OptionFields } from "./option-fields.tsx";
import { StarterRubrics } from "./starter-rubrics.tsx";
import { TryCheck } from "./try-check.tsx";

const LONGEST_RUBRIC = 20_000;
const RUBRIC_HINT =
  "In the goal and the instructions, {column} is filled from each sample. \\{column} is plain text.";
// Own code is named in an evaluation file, and runs only from there.
const TYPES = EVALUATOR_TYPES.filter((type) => type !== "code").map((value) => ({
  value,
  label: kindOf(value).label,
}));
const TYPE_GROUPS = [
  { label: "Asks a model", options: TYPES.filter(({ value }) => asksModel(value)) },
  { label: "Free checks", options: TYPES.filter(({ value }) => !asksModel(value)) },
];

interface Props {
  taskId: string;
  evaluator: EvaluatorInput;
  spareColumns: string[];
  onClose: () => void;
}

export function EvaluatorDialog({ taskId, evaluator, spareColumns, onClose }: Props): ReactNode {
  const saveEvaluator = useSaveEvaluator(taskId);
  const { models } = useModels();
  const task = useTask(taskId).data;
  const dataset = useTaskDataset(task);
  const others = useEvaluators(taskId).data?.filter(({ id }) => id !== evaluator.id) ?? [];
  const [form] = Form.useForm<Fields>();
  const [initial] = useState(() => toFields(evaluator));
  const [wasRefused, setWasRefused] = useState(false);
  const current = { ...initial, ...Form.useWatch((fields: Fields) => fields, { form, preserve: true }) };
  const check = chosenCheck(current);
  const isJudge = asksModel(check.type);
  const expected = expectedUse(check);
  const problem = evaluatorProblem({ ...check, expected_column: current.expected_column });

  function checkName(_rule: unknown, typed: string): Promise<void> {
    const isTaken = others.some(({ name }) => name.trim() === typed.trim());
    return isTaken
      ? Promise.reject(new Error("The task already has a KPI with this name."))
      : Promise.resolve();
  }

  function changeType(type: Fields["type"]): void {
    setWasRefused(false);
    form.setFieldsValue(defaultsFor({ ...current, type }, initial, spareColumns));
  }

  function save(fields: Fields): void {
    if (problem) setWasRefused(true);
    else saveEvaluator.mutate(toEvaluator(fields, evaluator), { onSuccess: onClose });
  }

  return (
    <FormDialog<Fields>
      title={evaluator.id ? "Edit KPI" : "Add KPI"}
      submitLabel="Save"
      width={680}
      subject={evaluator.id}
      isNew={!evaluator.id}
      form={form}
      initialValues={initial}
      isPending={saveEvaluator.isPending}
      onSubmit={save}
      onClose={onClose}
    >
      <div className={styles.row}>
        <Form.Item
          name="name"
          label="Name"
          rules={[
            { required: true, whitespace: true, message: "KPI name is required" },
            { validator: checkName },
          ]}
        >
          <Input maxLength={200} placeholder="Accuracy" autoComplete="off" />
        </Form.Item>
        <Form.Item name="type" label="Type">
          <Select options={TYPE_GROUPS} listHeight={420} onChange={changeType} />
        </Form.Item>
      </div>
      <Form.Item
        key={String(isJudge)}
        name="goal"
        label={isJudge ? "Goal" : "Goal (optional)"}
        extra={
          check.type === "judge" &&
          current.goal === "" &&
          !current.instructions && <StarterRubrics onChoose={form.setFieldsValue} />
        }
        rules={[{ required: isJudge, whitespace: isJudge, message: "KPI goal is required" }]}
      >
        <Input.TextArea
          maxLength={LONGEST_RUBRIC}
          autoSize={{ minRows: isJudge ? 2 : 1, maxRows: 8 }}
          placeholder={isJudge ? "What does a good answer do?" : kindOf(check.type).hint}
        />
      </Form.Item>
      {isJudge && (
        <>
          <Form.Item name="instructions" label="Instructions (optional)" extra={RUBRIC_HINT}>
            <Input.TextArea
              maxLength={LONGEST_RUBRIC}
              autoSize={{ minRows: 3, maxRows: 10 }}
              placeholder={
                isPairwise(check)
                  ? "What matters most, and when is it a tie?"
                  : "What earns a 1, what earns a 0, and what lies between?"
              }
            />
          </Form.Item>
          <Form.Item name="judge" label="Judge model">
            <ModelPicker allowClear models={models} placeholder="Default model" />
          </Form.Item>
        </>
      )}
      {check.type !== "judge" && <OptionFields key={check.type} type={check.type} />}
      <div className={styles.row}>
        {expected !== "unused" && (
          <Form.Item name="expected_column" label="Expected answer column" extra="Never sent to the prompts.">
            <Select
              allowClear
              placeholder={expected === "needed" ? "Choose a column" : "None"}
              notFoundContent="Add a column that no prompt uses to the dataset"
              popupMatchSelectWidth={false}
              options={spareColumns.map((column) => ({ value: column, label: column }))}
            />
          </Form.Item>
        )}
        {!isPairwise(check) && (
          <>
            <Form.Item
              name="weight"
              label="Weight"
              extra="Its share of the overall score."
              rules={[
                { required: true, type: "number", min: 0.001, max: 1000, message: "Enter 0.001 to 1,000" },
              ]}
            >
              <NumberInput />
            </Form.Item>
            <Form.Item
              name="pass_threshold"
              label="Pass threshold"
              extra="A lower score fails. 0.6 is 60%."
              rules={[{ required: true, type: "number", min: 0, max: 1, message: "Enter 0 to 1" }]}
            >
              <NumberInput step={0.1} />
            </Form.Item>
          </>
        )}
      </div>
      {expected === "needed" && check.options.any_of === false && dataset && current.expected_column && (
        <AnyOfSuggestion
          type={check.type}
          datasetId={dataset.id}
          column={current.expected_column}
          onAccept={() => form.setFieldValue(["options", check.type, "any_of"], true)}
        />
      )}
      {!isJudge && (
        <TryCheck
          check={check}
          needsExpected={expected === "needed"}
          responseSchema={task?.response_format === "schema" ? task.response_schema : undefined}
          datasetColumns={dataset?.columns}
        />
      )}
      {wasRefused && problem && <Alert type="error" showIcon title={problem} className={styles.problem} />}
    </FormDialog>
  );
}
