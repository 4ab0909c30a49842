import { effectiveFormat, type StoredFormat } from "@domain/prompts/effective-format.ts";
import { CopyOutlined, DeleteOutlined, PlusOutlined, WarningFilled } from "@ant-design/icons";
import { LIMITS } from "@domain/limits.ts";
import type { Model } from "@domain/models/model.ts";
import { hasText, variantLabel } from "@domain/prompts/prompt.ts";
import { hasUnmatchedBraces } from "@domain/prompts/template.ts";
import { Button, Tooltip } from "antd";
import { memo, useState, type ComponentType, type ReactNode } from "react";
import { variantDrafts } from "@/data/tasks/variants/drafts.ts";
import { newMessage, type Variant, type VariantChanges } from "@/data/tasks/variants/variant.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { findModel, ModelPicker } from "@/ui/prompts/model-picker.tsx";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import { useConfirmRemoveVariant } from "@/ui/dialogs/use-confirm-remove-variant.ts";
import { VariantBadge } from "@/ui/figures/variant-badge.tsx";
import { ConflictNotice } from "./conflict-notice.tsx";
import { MessageList } from "./message-list.tsx";
import { MisreadNotice } from "./misread-notice.tsx";
import { ModelNotes } from "./model-notes.tsx";
import { VariantSettings, type SchemaGenerator } from "./variant-settings.tsx";
import styles from "./variants.module.css";

const UNMATCHED_BRACES = "Unmatched { } braces detected";

/** What the page gives every card. */
export interface CardSurroundings {
  taskFormat: StoredFormat;
  /** Of the selected dataset, if there is one. */
  columns: string[] | undefined;
  /** The variant that a link opened, which takes the focus. */
  openedId: string | undefined;
  /** The empty starter, while there are other prompts to run. */
  leftOutId: string | undefined;
  /** The variant that is selected for deployment. */
  deployedId: string | undefined;
  SchemaGenerator?: SchemaGenerator;
  /** Other features' buttons, drawn before Duplicate. */
  ExtraActions?: ComponentType<{ variant: Variant; taskFormat: StoredFormat }>;
  /** Drawn beside the date of a model that is retiring. */
  ShutdownAction: ComponentType<{ variant: Variant }>;
}

interface Props extends CardSurroundings {
  variant: Variant;
  models: Model[] | undefined;
  canDuplicate: boolean;
  canRemove: boolean;
  onDuplicate: (variant: Variant) => void;
  onRemove: (variantId: string) => void;
}

/** Memoised, so that a keystroke redraws one card. */
export const VariantCard = memo(function VariantCard(props: Props): ReactNode {
  const { variant, models, taskFormat, columns, openedId, ExtraActions, canDuplicate, canRemove } = props;
  const [focusId, setFocusId] = useState(variant.id === openedId ? variant.messages[0]?.id : undefined);
  const label = variantLabel(variant.position);
  const askToRemove = useConfirmRemoveVariant(`Prompt ${label}`, variant.id === props.deployedId, remove);
  const model = findModel(models, variant);
  // One that was emptied may still have a history to lose.
  const isUnused = variant.revision === 1 && !hasText(variant);

  function edit(changes: VariantChanges): void {
    variantDrafts.edit(variant, changes);
  }

  function addMessage(): void {
    const message = newMessage("user");
    setFocusId(message.id);
    edit({ messages: [...variant.messages, message] });
  }

  function remove(): void {
    props.onRemove(variant.id);
  }

  return (
    <section className={styles.card} aria-label={`Prompt ${label}`}>
      <header className={styles.cardBar}>
        <VariantBadge label={label} />
        <ModelPicker
          aria-label="Model"
          size="small"
          variant="borderless"
          className={styles.model}
          models={models}
          value={variant}
          onChange={(choice) => choice && edit(choice)}
        />
        {model && <SimulatedMark simulated={model.simulated} />}
        <span className={styles.spacer} />
        {variant.messages.some(({ content }) => hasUnmatchedBraces(content)) && (
          <Tooltip title={UNMATCHED_BRACES} trigger={["hover", "focus"]}>
            <WarningFilled tabIndex={0} aria-label={UNMATCHED_BRACES} className={styles.marker} />
          </Tooltip>
        )}
        {ExtraActions && <ExtraActions variant={variant} taskFormat={taskFormat} />}
        <IconButton
          label="Duplicate"
          icon={<CopyOutlined />}
          disabled={!canDuplicate}
          onClick={() => props.onDuplicate(variant)}
        />
        <IconButton
          label="Remove"
          icon={<DeleteOutlined />}
          disabled={!canRemove}
          onClick={isUnused ? remove : askToRemove}
        />
      </header>
      <div className={styles.cardBody}>
        <ConflictNotice variant={variant} />
        <MessageList
          messages={variant.messages}
          tools={variant.tools}
          columns={columns}
          focusId={focusId}
          onBlur={() => void variantDrafts.save(variant.id)}
          onChange={(messages) => edit({ messages })}
        />
      </div>
      {variant.id === props.leftOutId && (
        <p role="note" className={styles.leftOut}>
          Run All leaves this prompt out while it is empty.
        </p>
      )}
      <MisreadNotice variant={variant} />
      {models && (
        <ModelNotes
          model={model}
          responseFormat={effectiveFormat(variant, taskFormat).response_format}
          parameters={variant.parameters}
        >
          {(!model || model.shutdown_date) && <props.ShutdownAction variant={variant} />}
        </ModelNotes>
      )}
      <footer className={styles.cardBar}>
        <Button
          type="text"
          size="small"
          icon={<PlusOutlined aria-hidden />}
          disabled={variant.messages.length >= LIMITS.promptMessages}
          onClick={addMessage}
        >
          Add Message
        </Button>
        <span className={styles.spacer} />
        <VariantSettings
          variant={variant}
          model={model}
          taskFormat={taskFormat}
          SchemaGenerator={props.SchemaGenerator}
        />
      </footer>
    </section>
  );
});
