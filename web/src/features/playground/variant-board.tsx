import { PlusOutlined } from "@ant-design/icons";
import { useCallback, type ReactNode } from "react";
import { useModels } from "@/data/models/queries.ts";
import { useCreateVariant, useDeleteVariant } from "@/data/tasks/variants/mutations.ts";
import { firstFreePosition, type Variant } from "@/data/tasks/variants/variant.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { ModelsFailure } from "@/ui/prompts/models-failure.tsx";
import { MOST_VARIANTS_SHOWN } from "./use-shown-variants.ts";
import { VariantCard, type CardSurroundings } from "./variant-card.tsx";
import styles from "./variants.module.css";

interface Props extends CardSurroundings {
  taskId: string;
  variants: Variant[];
  shown: Variant[];
}

export function VariantBoard({ taskId, variants, shown, ...surroundings }: Props): ReactNode {
  const { models, error, refetch } = useModels();
  const { mutate: create, isPending: isCreating } = useCreateVariant(taskId);
  const deleteVariant = useDeleteVariant(taskId);
  const hasRoom = variants.length < MOST_VARIANTS_SHOWN;
  const position = firstFreePosition(variants);
  const duplicate = useCallback((copyOf: Variant) => create({ position, copyOf }), [create, position]);

  return (
    <div className={styles.board}>
      <ModelsFailure error={error} refetch={refetch} />
      <div className={styles.cards}>
        {shown.map((variant) => (
          <VariantCard
            key={variant.id}
            {...surroundings}
            variant={variant}
            models={models}
            canDuplicate={hasRoom && !isCreating}
            canRemove={variants.length > 1 && !deleteVariant.isPending}
            onDuplicate={duplicate}
            onRemove={deleteVariant.mutate}
          />
        ))}
        {hasRoom && (
          <IconButton
            label="Add variant"
            type="dashed"
            className={styles.add}
            icon={<PlusOutlined />}
            loading={isCreating}
            onClick={() => create({ position })}
          />
        )}
      </div>
    </div>
  );
}
