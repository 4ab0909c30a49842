import { FORMATS } from "@domain/files/table.ts";
import type { ReactNode } from "react";
import type { Dataset } from "@/data/datasets/queries.ts";
import { useExportDataset } from "@/data/datasets/transfer.ts";
import { ExportMenu } from "@/ui/controls/export-menu.tsx";

export function ExportButton({ dataset, hasFiles }: { dataset: Dataset; hasFiles: boolean }): ReactNode {
  const mutation = useExportDataset(dataset.id);
  return (
    <ExportMenu
      name={dataset.name}
      formats={FORMATS}
      hasFiles={hasFiles}
      mutation={mutation}
      disabled={dataset.row_count === 0}
    />
  );
}
