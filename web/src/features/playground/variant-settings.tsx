import { effectiveFormat, type StoredFormat } from "@domain/prompts/effective-format.ts";
import { CodeOutlined, HistoryOutlined, SlidersOutlined, ToolOutlined } from "@ant-design/icons";
import type { Model } from "@domain/models/model.ts";
import { Button, Tooltip } from "antd";
import { useState, type ComponentType, type ReactNode } from "react";
import { saveDraftsOrThrow } from "@/data/drafts/registry.ts";
import { variantDrafts } from "@/data/tasks/variants/drafts.ts";
import type { Variant, VariantChanges } from "@/data/tasks/variants/variant.ts";
import { formatLabel } from "@/ui/prompts/response-format.ts";
import { LazySchemaEditor } from "@/ui/editors/schema/lazy-schema-editor.tsx";
import { HistoryDialog } from "./dialogs/history-dialog.tsx";
import { ParametersDialog } from "./dialogs/parameters-dialog.tsx";
import { ToolsDialog } from "./dialogs/tools-dialog.tsx";
import styles from "./variants.module.css";

/** A button in the schema editor that writes a schema into it. */
export type SchemaGenerator = ComponentType<{ taskId: string; onSchema: (text: string) => void }>;

interface Props {
  variant: Variant;
  model: Model | undefined;
  taskFormat: StoredFormat;
  SchemaGenerator: SchemaGenerator | undefined;
}

/** The buttons at the foot of a card, each with its dialog. */
export function VariantSettings({ variant, model, taskFormat, SchemaGenerator }: Props): ReactNode {
  const format = effectiveFormat(variant, taskFormat);
  const buttons = [
    { label: "Params", icon: <SlidersOutlined aria-hidden />, inUse: false },
    {
      label: "Response format",
      icon: <CodeOutlined aria-hidden />,
      inUse: format.response_format !== "text" && formatLabel(format),
    },
    {
      label: "Tools",
      icon: <ToolOutlined aria-hidden />,
      inUse: variant.tools.length > 0 && String(variant.tools.length),
    },
    { label: "History", icon: <HistoryOutlined aria-hidden />, inUse: false },
  ] as const;
  const [open, setOpen] = useState<(typeof buttons)[number]["label"]>();
  const close = (): void => setOpen(undefined);
  const [seen, setSeen] = useState(variant);

  /** If a colleague changed these fields while the dialog was open, the edit is made on what it showed, and so conflicts. */
  function edit(changes: VariantChanges): void {
    const fields = Object.keys(changes) as Array<keyof VariantChanges>;
    const isOvertaken = fields.some(
      (field) => JSON.stringify(seen[field]) !== JSON.stringify(variant[field]),
    );
    variantDrafts.edit(isOvertaken ? seen : variant, changes);
  }

  function apply(changes: VariantChanges): void {
    edit(changes);
    void variantDrafts.save(variant.id);
    close();
  }

  function saveFormat(chosen: StoredFormat): Promise<void> {
    edit(chosen);
    return saveDraftsOrThrow();
  }

  return (
    <>
      {buttons.map(({ label, icon, inUse }) => (
        <Tooltip
          key={label}
          title={inUse ? `${label}: ${inUse}` : label}
          mouseEnterDelay={0.4}
          styles={{ root: { pointerEvents: "none" } }}
        >
          <Button
            size="small"
            color={inUse ? "primary" : "default"}
            variant={inUse ? "filled" : "text"}
            aria-label={label}
            icon={icon}
            onClick={() => {
              setSeen(variant);
              setOpen(label);
            }}
          >
            <span className={label === "Params" ? styles.wideOnly : styles.widestOnly}>{label}</span>
          </Button>
        </Tooltip>
      ))}
      {open === "Params" && (
        <ParametersDialog
          variantId={variant.id}
          model={model}
          parameters={variant.parameters}
          onApply={(parameters) =>
            apply({ parameters: { ...parameters, maxSteps: variant.parameters.maxSteps } })
          }
          onClose={close}
        />
      )}
      {open === "Response format" && (
        <LazySchemaEditor
          title="Response format"
          value={variant}
          task={{ format: taskFormat, onFollow: saveFormat }}
          onSave={saveFormat}
          renderGenerator={
            SchemaGenerator &&
            ((onSchema) => <SchemaGenerator taskId={variant.task_id} onSchema={onSchema} />)
          }
          onClose={close}
        />
      )}
      {open === "Tools" && (
        <ToolsDialog
          variantId={variant.id}
          tools={variant.tools}
          maxSteps={variant.parameters.maxSteps}
          onApply={(tools, maxSteps) =>
            apply({
              tools,
              ...(maxSteps !== variant.parameters.maxSteps && {
                parameters: { ...variant.parameters, maxSteps },
              }),
            })
          }
          onClose={close}
        />
      )}
      {open === "History" && <HistoryDialog variant={variant} taskFormat={taskFormat} onClose={close} />}
    </>
  );
}
