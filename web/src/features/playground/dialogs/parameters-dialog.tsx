import { LIMITS } from "@domain/limits.ts";
import type { Model } from "@domain/models/model.ts";
import { effortFor } from "@domain/models/parameters.ts";
import { DEFAULT_PARAMETERS, parametersSchema, type PromptParameters } from "@domain/prompts/prompt.ts";
import { readStopSequences, writeStopSequences } from "@domain/prompts/stop-sequences.ts";
import { askForNumber } from "@domain/typed-number.ts";
import { Alert, Button, Form, Input, Select, type FormRule } from "antd";
import type { ReactNode } from "react";
import { NumberInput, type NumberInputProps } from "@/ui/controls/number-input.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { parameterNotes } from "../model-notes.tsx";
import styles from "./dialogs.module.css";

const STOP_HINT = "Write \\n for a line break, \\t for a tab, \\s for a space and \\, for a comma.";

type Fields = Omit<PromptParameters, "stopSequences"> & { stopSequences: string };

function toFields({ seed, reasoningEffort, stopSequences, ...rest }: PromptParameters): Fields {
  return { ...rest, seed, reasoningEffort, stopSequences: writeStopSequences(stopSequences) };
}

function readFields(fields: Partial<Fields>): PromptParameters | undefined {
  return parametersSchema.safeParse({
    ...fields,
    stopSequences: readStopSequences(fields.stopSequences ?? ""),
  }).data;
}

const STOP_RULE: FormRule = {
  validator: (_rule, text: string) =>
    parametersSchema.shape.stopSequences.safeParse(readStopSequences(text)).success
      ? Promise.resolve()
      : Promise.reject(new Error("At most 4 stop sequences, of up to 200 characters each")),
};

interface Props {
  variantId: string;
  model: Model | undefined;
  parameters: PromptParameters;
  onApply: (parameters: PromptParameters) => void;
  onClose: () => void;
}

export function ParametersDialog({ variantId, model, parameters, onApply, onClose }: Props): ReactNode {
  const [form] = Form.useForm<Fields>();
  const typed = Form.useWatch(readFields, form);
  const notes = model ? parameterNotes(model, typed ?? parameters) : [];
  const efforts = model?.rules.reasoning_efforts ?? [];
  const least = model && effortFor(DEFAULT_PARAMETERS, model.rules);
  const mostTokens = Math.min(model?.rules.max_output_tokens ?? Infinity, LIMITS.outputTokens);

  const numbers: Array<NumberInputProps & { name: string; label: string }> = [
    { name: "temperature", label: "Temperature", min: 0, max: 2, step: 0.01 },
    { name: "maxTokens", label: "Max tokens", min: 1, max: mostTokens, precision: 0 },
    { name: "frequencyPenalty", label: "Frequency penalty", min: -2, max: 2, step: 0.01 },
    { name: "presencePenalty", label: "Presence penalty", min: -2, max: 2, step: 0.01 },
    { name: "topP", label: "Top P", min: 0, max: 1, step: 0.01 },
    { name: "seed", label: "Seed", precision: 0, placeholder: "Random" },
  ];

  function apply(fields: Fields): void {
    const chosen = readFields(fields);
    if (chosen) onApply(chosen);
  }

  return (
    <FormDialog<Fields>
      title="Parameters"
      subject={variantId}
      submitLabel="Apply"
      form={form}
      initialValues={toFields(parameters)}
      extraAction={<Button onClick={() => form.setFieldsValue(toFields(DEFAULT_PARAMETERS))}>Reset</Button>}
      onSubmit={apply}
      onClose={onClose}
    >
      <div className={styles.parameters}>
        {numbers.map(({ name, label, ...bounds }) => (
          <Form.Item
            key={name}
            name={name}
            label={label}
            rules={[{ required: name !== "seed", message: askForNumber(bounds) }]}
          >
            <NumberInput {...bounds} />
          </Form.Item>
        ))}
        <Form.Item name="reasoningEffort" label="Reasoning effort">
          <Select
            allowClear
            placeholder={
              least ? `Least (${least})` : efforts[0] ? "The model's own" : "Not a reasoning model"
            }
            disabled={efforts.length === 0 && !parameters.reasoningEffort}
            options={efforts.map((effort) => ({ value: effort, label: effort }))}
          />
        </Form.Item>
        <Form.Item name="stopSequences" label="Stop sequences" extra={STOP_HINT} rules={[STOP_RULE]}>
          <Input placeholder="Separated by commas" autoComplete="off" />
        </Form.Item>
      </div>
      {notes.length > 0 && <Alert type="warning" showIcon title={notes.join(" ")} />}
    </FormDialog>
  );
}
