import { PlusOutlined } from "@ant-design/icons";
import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { useModels } from "@/data/models/queries.ts";
import { useCreateVariant, useDeleteVariant } from "@/data/variants/mutations.ts";
import type { Variant } from "@/data/variants/variant.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { VariantCard } from "./variant-card.tsx";
import styles from "./variants.module.css";

export const MOST_VARIANTS_SHOWN = 4;

function firstFreePosition(variants: Variant[]): number {
  const taken = new Set(variants.map(({ position }) => position));
  let position = 0;
  while (taken.has(position)) position += 1;
  return position;
}

export function VariantBoard({ taskId, variants }: { taskId: string; variants: Variant[] }): ReactNode {
  const { models, error, refetch } = useModels();
  const createVariant = useCreateVariant(taskId);
  const deleteVariant = useDeleteVariant(taskId);
  const hasRoom = variants.length < MOST_VARIANTS_SHOWN;
  const position = firstFreePosition(variants);

  return (
    <div className={styles.board}>
      {error && (
        <Alert
          banner
          title={`Failed to fetch models: ${error.message}`}
          action={
            <Button size="small" onClick={() => refetch()}>
              Retry
            </Button>
          }
        />
      )}
      <div className={styles.cards}>
        {variants.map((variant) => (
          <VariantCard
            key={variant.id}
            variant={variant}
            models={models}
            canDuplicate={hasRoom && !createVariant.isPending}
            canRemove={variants.length > 1 && !deleteVariant.isPending}
            onDuplicate={() => createVariant.mutate({ position, copyOf: variant })}
            onRemove={() => deleteVariant.mutate(variant.id)}
          />
        ))}
        {hasRoom && (
          <IconButton
            label="Add variant"
            type="dashed"
            className={styles.add}
            icon={<PlusOutlined />}
            loading={createVariant.isPending}
            onClick={() => createVariant.mutate({ position })}
          />
        )}
      </div>
    </div>
  );
}
