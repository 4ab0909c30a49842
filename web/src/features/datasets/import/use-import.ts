import { LONGEST_DATASET_NAME } from "@contract/datasets/dataset.ts";
import { renameColumns } from "@domain/files/columns.ts";
import type { Table } from "@domain/files/table.ts";
import { truncate } from "@domain/text.ts";
import { useEffect, useRef, useState } from "react";
import type { Dataset } from "@/data/datasets/queries.ts";
import { useImportTable } from "@/data/datasets/transfer.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { useToast } from "@/ui/states/use-toast.tsx";

export type Destination = "append" | "replace" | "new";

interface Options {
  file: File;
  dataset: Dataset | undefined;
  onImported: (datasetId: string) => void;
}

interface Importer {
  start: (table: Table, names: Array<string | null>, destination: Destination) => void;
  /** Undefined unless an import is under way. */
  rowsSent: number | undefined;
  problem: string | undefined;
}

/** Closing the dialog stops an import that is still being sent, and nothing is added. */
export function useImport({ file, dataset, onImported }: Options): Importer {
  const importTable = useImportTable();
  const toast = useToast();
  const [rowsSent, setRowsSent] = useState(0);
  const stopper = useRef<AbortController>(null);
  useEffect(() => () => stopper.current?.abort(), []);

  function start(table: Table, names: Array<string | null>, destination: Destination): void {
    stopper.current = new AbortController();
    setRowsSent(0);
    const samples = countOf(table.rows.length, "sample");
    const message =
      destination === "new" ? `Created dataset and added ${samples}` : `Added ${samples} to dataset`;
    importTable.mutate(
      {
        datasetId: destination === "new" ? undefined : dataset?.id,
        newName: truncate(file.name.replace(/(?<=\S)\.\w+$/, ""), LONGEST_DATASET_NAME),
        table: renameColumns(table, names),
        replace: destination === "replace",
        signal: stopper.current.signal,
        onSent: setRowsSent,
      },
      {
        onSuccess: (id) => {
          toast({ type: "success", message });
          onImported(id);
        },
      },
    );
  }

  return {
    start,
    rowsSent: importTable.isPending ? rowsSent : undefined,
    problem: importTable.error?.message,
  };
}
