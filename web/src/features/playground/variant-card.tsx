import {
  CopyOutlined,
  DeleteOutlined,
  PlusOutlined,
  SlidersOutlined,
  WarningFilled,
} from "@ant-design/icons";
import { LIMITS } from "@domain/limits.ts";
import type { Model } from "@domain/model.ts";
import { isBlankMessage, variantLabel } from "@domain/prompt.ts";
import { hasUnmatchedBraces } from "@domain/template.ts";
import { Button, Tooltip } from "antd";
import { useState, type ReactNode } from "react";
import { variantDrafts } from "@/data/variants/drafts.ts";
import { newMessage, type Variant, type VariantChanges } from "@/data/variants/variant.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { findModel, ModelPicker } from "@/ui/model-picker.tsx";
import { SimulatedTag } from "@/ui/simulated-tag.tsx";
import { useConfirmDelete } from "@/ui/use-confirm-delete.ts";
import { VariantBadge } from "@/ui/variant-badge.tsx";
import { ConflictNotice } from "./conflict-notice.tsx";
import { MessageList } from "./message-list.tsx";
import { ModelNotes } from "./model-notes.tsx";
import { ParametersDialog } from "./parameters-dialog.tsx";
import styles from "./variants.module.css";

const UNMATCHED_BRACES = "Unmatched { } braces detected";

interface Props {
  variant: Variant;
  models: Model[] | undefined;
  canDuplicate: boolean;
  canRemove: boolean;
  onDuplicate: () => void;
  onRemove: () => void;
}

export function VariantCard({
  variant,
  models,
  canDuplicate,
  canRemove,
  onDuplicate,
  onRemove,
}: Props): ReactNode {
  const [showsParameters, setShowsParameters] = useState(false);
  const [addedMessageId, setAddedMessageId] = useState<string>();
  const confirmDelete = useConfirmDelete();
  const label = variantLabel(variant.position);
  const model = findModel(models, variant);

  function edit(changes: VariantChanges): void {
    variantDrafts.edit(variant, changes);
  }

  function addMessage(): void {
    const message = newMessage("user");
    setAddedMessageId(message.id);
    edit({ messages: [...variant.messages, message] });
  }

  function askToRemove(): void {
    confirmDelete({
      title: `Remove Prompt ${label}`,
      question: "Its messages will be deleted. Earlier sessions keep their own copy.",
      onConfirm: onRemove,
    });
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
        {model?.simulated && (
          <span className={styles.wideOnly}>
            <SimulatedTag />
          </span>
        )}
        <span className={styles.spacer} />
        {variant.messages.some(({ content }) => hasUnmatchedBraces(content)) && (
          <Tooltip title={UNMATCHED_BRACES} trigger={["hover", "focus"]}>
            <WarningFilled tabIndex={0} aria-label={UNMATCHED_BRACES} className={styles.marker} />
          </Tooltip>
        )}
        <IconButton
          label="Duplicate"
          icon={<CopyOutlined />}
          disabled={!canDuplicate}
          onClick={onDuplicate}
        />
        <IconButton
          label="Remove"
          icon={<DeleteOutlined />}
          disabled={!canRemove}
          onClick={variant.messages.every(isBlankMessage) ? onRemove : askToRemove}
        />
      </header>
      <div className={styles.cardBody}>
        <ConflictNotice variant={variant} />
        <MessageList
          messages={variant.messages}
          focusId={addedMessageId}
          onChange={(messages) => edit({ messages })}
        />
      </div>
      {models && (
        <ModelNotes model={model} responseFormat={variant.response_format} parameters={variant.parameters} />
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
        <Button
          type="text"
          size="small"
          icon={<SlidersOutlined aria-hidden />}
          onClick={() => setShowsParameters(true)}
        >
          Params
        </Button>
      </footer>
      {showsParameters && (
        <ParametersDialog
          model={model}
          parameters={variant.parameters}
          onClose={() => setShowsParameters(false)}
          onApply={(parameters) => {
            edit({ parameters });
            void variantDrafts.save(variant.id);
          }}
        />
      )}
    </section>
  );
}
