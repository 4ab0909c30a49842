import { EyeOutlined } from "@ant-design/icons";
import { variantLabel } from "@domain/prompts/prompt.ts";
import { truncate } from "@domain/text.ts";
import { Button, Checkbox, Form, Typography, type FormRule } from "antd";
import { useState, type ReactNode } from "react";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { VariantBadge } from "@/ui/figures/variant-badge.tsx";
import styles from "./dialogs/dialogs.module.css";
import { MOST_VARIANTS_SHOWN } from "./use-shown-variants.ts";

const HOW_MANY = `Choose 1 to ${MOST_VARIANTS_SHOWN} prompts.`;

// Not `required`, whose ARIA attribute a group may not have.
const COUNT_RULE: FormRule = { type: "array", min: 1, max: MOST_VARIANTS_SHOWN, message: HOW_MANY };

interface Props {
  all: Variant[];
  shown: Variant[];
  onShow: (ids: string[]) => void;
}

/** Only for a task with more variants than fit. */
export function VariantChooser({ all, shown, onShow }: Props): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  if (all.length <= MOST_VARIANTS_SHOWN) return null;

  return (
    <>
      <Button icon={<EyeOutlined aria-hidden />} onClick={() => setIsOpen(true)}>
        {shown.length} of {all.length} prompts
      </Button>
      {isOpen && (
        <FormDialog<{ ids: string[] }>
          title="Prompts to show and run"
          submitLabel="Show"
          initialValues={{ ids: shown.map(({ id }) => id) }}
          onClose={() => setIsOpen(false)}
          onSubmit={({ ids }) => {
            onShow(ids);
            setIsOpen(false);
          }}
        >
          <Form.Item name="ids" rules={[COUNT_RULE]}>
            <Checkbox.Group className={styles.choices}>
              {all.map(({ id, position, name, model }) => (
                <Checkbox key={id} value={id}>
                  <VariantBadge label={variantLabel(position)} /> {truncate(name, 40)}{" "}
                  <Typography.Text type="secondary">{model}</Typography.Text>
                </Checkbox>
              ))}
            </Checkbox.Group>
          </Form.Item>
        </FormDialog>
      )}
    </>
  );
}
