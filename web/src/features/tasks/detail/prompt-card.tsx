import { CheckOutlined, DeleteOutlined } from "@ant-design/icons";
import { isBlankMessage, variantLabel } from "@domain/prompts/prompt.ts";
import { LONGEST_PROMPT_NAME } from "@domain/tasks/task-fields.ts";
import type { TaskOverview } from "@domain/tasks/task-overview.ts";
import { Button, Tag } from "antd";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { useSelectForDeployment } from "@/data/tasks/overview.ts";
import { useDeleteVariant } from "@/data/tasks/variants/mutations.ts";
import { useEditPromptText } from "@/data/tasks/variants/save-prompt.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { InlineText } from "@/ui/controls/inline-text.tsx";
import { useConfirmGoLive } from "@/ui/prompts/use-confirm-go-live.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { useConfirmRemoveVariant } from "@/ui/dialogs/use-confirm-remove-variant.ts";
import { VariantBadge } from "@/ui/figures/variant-badge.tsx";
import { useByline } from "@/data/workspaces/authors.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { PromptContent } from "./prompt-content.tsx";
import styles from "./prompts.module.css";

interface Props {
  variant: Variant;
  /** Null unless this is the selected variant. */
  deployment: TaskOverview["deployment"];
  canRemove: boolean;
}

export function PromptCard({ variant, deployment, canRemove }: Props): ReactNode {
  const [isExpanded, setExpanded] = useState(false);
  const editText = useEditPromptText(variant);
  const select = useSelectForDeployment(variant.task_id);
  const confirmGoLive = useConfirmGoLive();
  const deleteVariant = useDeleteVariant(variant.task_id);
  const askToRemove = useConfirmRemoveVariant(`“${variant.name}”`, deployment !== null, () =>
    deleteVariant.mutate(variant.id),
  );
  const byline = useByline();
  const label = variantLabel(variant.position);
  const written = variant.messages.filter((message) => !isBlankMessage(message)).length;

  function deploy(): void {
    const anyway = (): void => select.mutate({ variantId: variant.id, anyway: true });
    select.mutate(
      { variantId: variant.id },
      { onSuccess: (warning) => warning && confirmGoLive(warning, anyway) },
    );
  }

  return (
    <article className={styles.card} aria-label={`Prompt ${label}`} data-selected={deployment !== null}>
      <header>
        <VariantBadge label={label} />
        <InlineText
          isName
          label="Prompt name"
          subject={variant.id}
          value={variant.name}
          maxLength={LONGEST_PROMPT_NAME}
          onCommit={(name) => editText.mutateAsync({ name })}
        />
        {deployment && (
          <Tag color="green" icon={<CheckOutlined aria-hidden />}>
            Selected
          </Tag>
        )}
        {canRemove && (
          <IconButton
            label="Remove"
            icon={<DeleteOutlined />}
            loading={deleteVariant.isPending}
            onClick={askToRemove}
          />
        )}
      </header>
      <PromptContent variant={variant} isExpanded={isExpanded} />
      <div className={styles.facts}>
        <span>
          {variant.model} · {countOf(written, "message")} · Updated <RelativeTime at={variant.updated_at} />
          {byline(variant.updated_by)}
        </span>
        <Button
          disabled={false}
          type="link"
          size="small"
          aria-expanded={isExpanded}
          onClick={() => setExpanded(!isExpanded)}
        >
          {isExpanded ? "Collapse" : "Expand"}
        </Button>
      </div>
      {deployment?.changed && (
        <p className={styles.changed}>
          Changed since it was selected. Version {deployment.version} stays deployed until you select it
          again.
        </p>
      )}
      <footer>
        <EditorsOnly>
          <Link to={`/editor/${variant.task_id}/${variant.id}`}>Open in editor</Link>
        </EditorsOnly>
        {deployment?.changed === false ? (
          <span>Version {deployment.version} is deployed</span>
        ) : (
          <EditorsOnly>
            <Button size="small" disabled={written === 0} loading={select.isPending} onClick={deploy}>
              Select for Deployment
            </Button>
          </EditorsOnly>
        )}
      </footer>
    </article>
  );
}
