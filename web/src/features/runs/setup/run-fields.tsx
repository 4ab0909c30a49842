import { LIMITS } from "@domain/limits.ts";
import type { Model } from "@domain/models/model.ts";
import type { PromptInput } from "@contract/runs/session.ts";
import { Checkbox, Form, Input, Select, type FormRule } from "antd";
import type { ReactNode } from "react";
import type { Dataset } from "@/data/datasets/queries.ts";
import { CostCapField } from "@/ui/controls/cost-cap-field.tsx";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { ModelsPicker } from "@/ui/prompts/model-picker.tsx";
import { PromptLine } from "../prompt-line.tsx";
import { BaselineFields } from "./baseline-fields.tsx";
import styles from "./setup.module.css";
import { TemperatureList } from "./temperature-list.tsx";

function atLeastOne(message: string): FormRule[] {
  // `required` would put aria-required on the checkbox group, where it is not allowed.
  return [{ type: "array", min: 1, message, transform: (chosen?: unknown[]) => chosen ?? [] }];
}

/** One that is still in the field counts, and has its own rule. */
const TEMPERATURE_RULE: FormRule = (form) => ({
  validator: (_rule, added: number[]) =>
    added.length > 0 || (form.getFieldValue("typedTemperature") as string).trim() !== ""
      ? Promise.resolve()
      : Promise.reject(new Error("At least one temperature is required.")),
});

export interface Choices {
  models: Model[];
  prompts: PromptInput[];
  datasets: Dataset[];
  ownDatasetId: string | undefined;
  /** A button below the prompts. One that adds a prompt calls `include` with its variant's id. */
  renderPromptAction?: (include: (variantId: string) => void) => ReactNode;
}

/** Every field under `config` goes into the request as it is. */
export function RunFields({
  models,
  prompts,
  datasets,
  ownDatasetId,
  renderPromptAction,
  labels,
}: Choices & { labels: string[] | undefined }): ReactNode {
  const form = Form.useFormInstance<{ variantIds: string[] }>();
  const include = (id: string): void =>
    form.setFieldValue("variantIds", [...form.getFieldsValue().variantIds, id]);

  return (
    <>
      <Form.Item name="name" label="Name">
        <Input maxLength={300} />
      </Form.Item>
      <Form.Item
        name={["config", "models"]}
        label="Models"
        rules={atLeastOne("At least one model must be selected.")}
      >
        <ModelsPicker models={models} />
      </Form.Item>
      <Form.Item
        name={["config", "temperatures"]}
        label="Temperatures"
        dependencies={["typedTemperature"]}
        rules={[TEMPERATURE_RULE]}
      >
        <TemperatureList />
      </Form.Item>
      <Form.Item
        name="variantIds"
        label="Prompts"
        extra={renderPromptAction?.(include)}
        rules={atLeastOne("At least one prompt must be selected.")}
      >
        <Checkbox.Group className={styles.prompts}>
          {prompts.map((prompt) => (
            <Checkbox key={prompt.variantId} value={prompt.variantId}>
              <PromptLine prompt={prompt} />
            </Checkbox>
          ))}
        </Checkbox.Group>
      </Form.Item>
      <Form.Item name={["config", "dataset_id"]} label="Dataset">
        <Select
          showSearch={{ optionFilterProp: "label" }}
          options={datasets.map(({ id, name, row_count }) => ({
            value: id,
            label: `${id === ownDatasetId ? "The task's samples" : name} (${countOf(row_count, "row")})`,
          }))}
        />
      </Form.Item>
      <div className={styles.pair}>
        <Form.Item name={["config", "repeats"]} label="Repeats">
          <NumberInput className={styles.wide} min={1} max={LIMITS.runRepeats} precision={0} />
        </Form.Item>
        <CostCapField />
      </div>
      <BaselineFields labels={labels} />
      <Form.Item name={["config", "reuse"]} valuePropName="checked">
        <Checkbox>Reuse my identical earlier calls</Checkbox>
      </Form.Item>
      <Form.Item
        name={["config", "early_stop"]}
        valuePropName="checked"
        extra="Runs the rows in a random order, and drops a configuration once it is clearly behind the best or, with a baseline, clearly outside the margin."
      >
        <Checkbox>Stop early</Checkbox>
      </Form.Item>
    </>
  );
}
