import type { CatalogueEntry } from "@contract/accounts/admin.ts";
import { guessRules, modelRulesSchema } from "@domain/models/model.ts";
import { REASONING_EFFORTS } from "@domain/prompts/prompt.ts";
import { PROVIDER_NAME } from "@domain/models/provider.ts";
import { Checkbox, Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { useSaveModel } from "@/data/admin/mutations.ts";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import styles from "./admin.module.css";
import { FIRST_PRICE, PriceFields } from "./price-fields.tsx";
import { REQUIRED } from "./rules.ts";

const RULE_NAMES = modelRulesSchema.keyof().options;
const NEW_MODEL = { ...guessRules(""), provider: "openai", prices: [FIRST_PRICE] };

const ACCEPTANCE = [
  { value: "always", label: "Always" },
  { value: "without_reasoning", label: "Without reasoning" },
  { value: "never", label: "Never" },
];
const SWITCHES = {
  takes_penalties: "Takes penalties",
  takes_stop: "Takes stop sequences",
  takes_seed: "Takes a seed",
};

const emptyAsNull = (text: string): string | null => text || null;

export function ModelDialog({
  entry,
  onClose,
}: {
  entry: CatalogueEntry | null;
  onClose: () => void;
}): ReactNode {
  const [form] = Form.useForm<CatalogueEntry>();
  const save = useSaveModel(entry === null);

  // An entry replaces the rules that were guessed from the model's name, so it starts from them.
  function suggestRules(id: string): void {
    const rules = guessRules(id.trim());
    const untouched = RULE_NAMES.filter((name) => !form.isFieldTouched(name));
    form.setFields(untouched.map((name) => ({ name, value: rules[name], touched: false })));
  }

  return (
    <FormDialog<CatalogueEntry>
      title={entry ? "Edit Model" : "Add Model"}
      subject={entry ? `${entry.provider}/${entry.id}` : undefined}
      submitLabel="Save"
      width={860}
      form={form}
      initialValues={entry ?? NEW_MODEL}
      isPending={save.isPending}
      onSubmit={(fields) =>
        save.mutate({ ...fields, name: fields.name || fields.id }, { onSuccess: onClose })
      }
      onClose={onClose}
    >
      <div className={styles.fields}>
        <Form.Item
          name="provider"
          label="Provider"
          rules={[REQUIRED, { pattern: PROVIDER_NAME, message: "Lower-case letters, digits and hyphens" }]}
        >
          <Input disabled={entry !== null} />
        </Form.Item>
        <Form.Item
          name="id"
          label="Model ID"
          rules={[{ required: true, whitespace: true, message: "Required" }]}
        >
          <Input
            disabled={entry !== null}
            maxLength={200}
            onChange={(event) => suggestRules(event.target.value)}
          />
        </Form.Item>
        <Form.Item name="name" label="Display name">
          <Input maxLength={200} placeholder="The ID" />
        </Form.Item>
        <Form.Item name="max_output_tokens" label="Max output tokens">
          <NumberInput min={1} precision={0} />
        </Form.Item>
        <Form.Item name="takes_sampling" label="Takes temperature and top P">
          <Select options={ACCEPTANCE} />
        </Form.Item>
        <Form.Item name="takes_tools" label="Takes tools">
          <Select options={ACCEPTANCE} />
        </Form.Item>
        <Form.Item name="shutdown_date" label="Shuts down" normalize={emptyAsNull}>
          <Input type="date" />
        </Form.Item>
        <Form.Item name="successor" label="Successor" normalize={emptyAsNull}>
          <Input maxLength={200} />
        </Form.Item>
      </div>
      <Form.Item name="reasoning_efforts" label="Reasoning efforts">
        <Checkbox.Group options={[...REASONING_EFFORTS]} />
      </Form.Item>
      <Form.Item label="Other parameters">
        {Object.entries(SWITCHES).map(([name, label]) => (
          <Form.Item key={name} name={name} valuePropName="checked" noStyle>
            <Checkbox>{label}</Checkbox>
          </Form.Item>
        ))}
      </Form.Item>
      <PriceFields />
    </FormDialog>
  );
}
