import { CloseOutlined } from "@ant-design/icons";
import { INPUT_COLUMN } from "@domain/prompt.ts";
import { cleanText } from "@domain/text.ts";
import { Alert, Button, Drawer, Flex, Form, Input } from "antd";
import { useId, useState, type ReactNode } from "react";
import { useAddSample } from "@/data/datasets/mutations.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { useReturnFocus } from "@/ui/use-return-focus.ts";
import { useToast } from "@/ui/use-toast.tsx";
import type { Column } from "./columns.ts";
import styles from "./datasets.module.css";
import { NewColumnField } from "./new-column-field.tsx";

interface Field {
  name: string;
  value: string;
  isRequired: boolean;
  /** Added in this drawer, and so removable. */
  isExtra: boolean;
}

function initialFields(columns: Column[]): Field[] {
  const shown = columns.length > 0 ? columns : [{ name: INPUT_COLUMN, isNeeded: false }];
  return shown
    .toSorted((a, b) => Number(b.isNeeded) - Number(a.isNeeded))
    .map(({ name, isNeeded }) => ({ name, value: "", isRequired: isNeeded, isExtra: false }));
}

function isLacking({ isRequired, value }: Field): boolean {
  return isRequired && value.trim() === "";
}

interface Props {
  datasetId: string;
  columns: Column[];
  onAdded: () => void;
  onClose: () => void;
}

export function AddSampleDrawer({ datasetId, columns, onAdded, onClose }: Props): ReactNode {
  const [fields, setFields] = useState(() => initialFields(columns));
  const [wasSubmitted, setSubmitted] = useState(false);
  const addSample = useAddSample(datasetId);
  const toast = useToast();
  useReturnFocus();
  const formId = useId();
  const isEmpty = fields.every(({ value }) => value.trim() === "");

  function submit(): void {
    setSubmitted(true);
    if (isEmpty || fields.some(isLacking) || addSample.isPending) return;
    addSample.mutate(Object.fromEntries(fields.map(({ name, value }) => [name, value])), {
      onSuccess: () => {
        toast({ type: "success", message: "Sample added successfully" });
        onAdded();
        onClose();
      },
    });
  }

  return (
    <Drawer
      open
      title="Add Sample"
      size={460}
      mask={{ closable: isEmpty }}
      onClose={onClose}
      footer={
        <Flex justify="flex-end" gap={8}>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="primary" htmlType="submit" form={formId} loading={addSample.isPending}>
            Add Sample
          </Button>
        </Flex>
      }
    >
      <Form id={formId} layout="vertical" requiredMark="optional" onFinish={submit}>
        {fields.map((field, index) => (
          <div key={field.name} className={styles.field}>
            <Form.Item
              label={<span className="mono">{field.name}</span>}
              htmlFor={`${formId}-${index}`}
              required={field.isRequired}
              {...(wasSubmitted &&
                isLacking(field) && { validateStatus: "error", help: "This variable is required" })}
            >
              <Input.TextArea
                id={`${formId}-${index}`}
                className="mono"
                autoFocus={index === 0 || field.isExtra}
                autoSize={{ minRows: 3, maxRows: 12 }}
                value={field.value}
                onChange={(event) =>
                  setFields(fields.with(index, { ...field, value: cleanText(event.target.value) }))
                }
              />
            </Form.Item>
            {field.isExtra && (
              <IconButton
                label={`Remove ${field.name}`}
                icon={<CloseOutlined />}
                onClick={() => setFields(fields.toSpliced(index, 1))}
              />
            )}
          </div>
        ))}
      </Form>
      <Flex vertical gap={16}>
        {wasSubmitted && isEmpty && !fields.some(isLacking) && (
          <Alert type="error" showIcon title="Enter at least one value." />
        )}
        <NewColumnField
          taken={fields.map(({ name }) => name)}
          onAdd={(name) => setFields([...fields, { name, value: "", isRequired: false, isExtra: true }])}
        />
      </Flex>
    </Drawer>
  );
}
