import { Alert, Flex } from "antd";
import type { ReactNode } from "react";
import { type Dataset, useDatasetUsers } from "@/data/datasets/queries.ts";
import { RemovalDialog } from "@/ui/dialogs/removal-dialog.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { listOf, quoted } from "@/ui/text/list-of.ts";

function usedBy(tasks: Array<{ name: string }>): string {
  return `used by the ${tasks.length === 1 ? "task" : "tasks"} ${listOf(tasks.map(({ name }) => quoted(name)))}`;
}

/** Names the other tasks whose samples an import is about to replace. */
export function ReplacementWarning({ dataset, taskId }: { dataset: Dataset; taskId: string }): ReactNode {
  const { data, error } = useDatasetUsers(dataset);
  const others = data?.filter(({ id }) => id !== taskId) ?? [];
  const warning = error
    ? `The tasks that use this dataset could not be read: ${error.message}`
    : others.length > 0 && `This dataset is also ${usedBy(others)}. The samples are replaced there too.`;
  return warning && <Alert type="warning" showIcon title={warning} />;
}

interface Props {
  dataset: Dataset;
  onConfirm: () => void;
  onClose: () => void;
}

export function DeleteDatasetDialog({ dataset, ...dialog }: Props): ReactNode {
  return (
    <RemovalDialog title="Delete Dataset" query={useDatasetUsers(dataset)} {...dialog}>
      {(tasks) => (
        <Flex vertical gap={12}>
          <div>
            Delete "{dataset.name}" and its {countOf(dataset.row_count, "sample")}? Past results keep their
            own copy.
          </div>
          {tasks.length > 0 && (
            <Alert
              type="warning"
              showIcon
              title={`It is ${usedBy(tasks)}, which will need another dataset.`}
            />
          )}
        </Flex>
      )}
    </RemovalDialog>
  );
}
