import { DeleteOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useDeleteRow } from "@/data/datasets/mutations.ts";
import type { Sample } from "@/data/datasets/sample.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";

export function DeleteRowButton({ sample, failure }: { sample: Sample; failure: string }): ReactNode {
  const deleteSample = useDeleteRow(sample.dataset_id, failure);
  const confirmDelete = useConfirmDelete();
  return (
    <IconButton
      label={`Delete sample ${sample.number}`}
      icon={<DeleteOutlined />}
      loading={deleteSample.isPending}
      onClick={() =>
        confirmDelete({
          title: "Delete Sample",
          question: "Are you sure you want to delete this sample?",
          onConfirm: () => deleteSample.mutate(sample.id),
        })
      }
    />
  );
}
