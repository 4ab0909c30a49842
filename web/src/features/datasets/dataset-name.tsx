import { MoreOutlined } from "@ant-design/icons";
import { LONGEST_DATASET_NAME } from "@contract/datasets/dataset.ts";
import { Button, Dropdown } from "antd";
import { useState, type ReactNode } from "react";
import { useDeleteDataset, useDuplicateDataset, useRenameDataset } from "@/data/datasets/mutations.ts";
import type { Dataset } from "@/data/datasets/queries.ts";
import { InlineText } from "@/ui/controls/inline-text.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { DeleteDatasetDialog } from "./dataset-users.tsx";
import styles from "./datasets.module.css";

interface Props {
  dataset: Dataset;
  onCopied: (copyId: string) => void;
}

/** The name, which is edited where it stands, and what else can be done to the whole dataset. */
export function DatasetName({ dataset, onCopied }: Props): ReactNode {
  const rename = useRenameDataset(dataset.id);
  const duplicate = useDuplicateDataset();
  const deleteDataset = useDeleteDataset();
  const toast = useToast();
  const [isDeleting, setDeleting] = useState(false);
  const isTasksOwn = dataset.task_id !== null;

  // A long name hides its "(copy)", and the rows look the same.
  function showCopy(copyId: string): void {
    onCopied(copyId);
    toast({ type: "success", message: "Dataset duplicated. The copy is now selected." });
  }

  const items = [
    {
      key: "duplicate",
      label: "Duplicate",
      onClick: () => duplicate.mutate(dataset.id, { onSuccess: showCopy }),
    },
    {
      key: "delete",
      label: isTasksOwn ? "Delete (a task's own samples go with the task)" : "Delete",
      danger: !isTasksOwn,
      disabled: isTasksOwn,
      onClick: () => setDeleting(true),
    },
  ];

  return (
    <>
      <div className={styles.name}>
        <InlineText
          isName
          label="Dataset name"
          subject={dataset.id}
          maxLength={LONGEST_DATASET_NAME}
          value={dataset.name}
          // A failure has its toast, and the field goes back to the stored name.
          onCommit={(name) => rename.mutateAsync(name).catch(() => undefined)}
        />
      </div>
      <Dropdown autoFocus trigger={["click"]} menu={{ items }}>
        <Button
          type="text"
          aria-label="Dataset actions"
          icon={<MoreOutlined />}
          loading={duplicate.isPending || deleteDataset.isPending}
        />
      </Dropdown>
      {isDeleting && (
        <DeleteDatasetDialog
          dataset={dataset}
          onConfirm={() => deleteDataset.mutate(dataset.id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
