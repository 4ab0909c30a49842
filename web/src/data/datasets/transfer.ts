import type { ExportFormat, Table } from "@domain/files/table.ts";
import { receivePages, sendTable } from "@domain/files/transfer.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { unwrap } from "../request-error.ts";
import { tableBlob } from "../table-blob.ts";
import { useMutation } from "../use-mutation.ts";
import { exportWithFiles } from "./files.ts";
import { fillDataset, refreshDataset } from "./mutations.ts";

export interface Import {
  /** Without one, a dataset named `newName` is made. */
  datasetId: string | undefined;
  newName: string;
  table: Table;
  replace: boolean;
  signal?: AbortSignal;
  onSent?: (rowCount: number) => void;
}

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
function randomId(): string {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  return digits.join("").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export function importInto(
  datasetId: string,
  { table, replace, signal, onSent }: Omit<Import, "datasetId" | "newName">,
): Promise<void> {
  const ids = { p_dataset: datasetId, p_import: randomId() };
  const whole = { ...ids, p_count: table.rows.length, p_columns: table.columns, p_replace: replace };
  return sendTable(table, {
    async stage(start, rows) {
      unwrap(await supabase().rpc("stage_import", { ...ids, p_start: start, p_rows: rows }));
      signal?.throwIfAborted();
      onSent?.(start + rows.length);
    },
    publish: async () => unwrap(await supabase().rpc("publish_import", whole)),
    discard: async (p_most) => unwrap(await supabase().rpc("discard_import", { ...ids, p_most })),
  });
}

/** Answers the dataset's id. */
export function useImportTable(): UseMutationResult<string, Error, Import> {
  return useMutation({
    gcTime: 0,
    mutationFn: async (request: Import) => {
      await saveDraftsOrThrow();
      return fillDataset(request.datasetId, request.newName, (id) => importInto(id, request));
    },
    onSuccess: refreshDataset,
  });
}

async function exportDataset(datasetId: string, format: ExportFormat): Promise<Blob> {
  await saveDraftsOrThrow();
  if (format === "zip") return exportWithFiles(`/datasets/${datasetId}`);
  const { columns } = unwrap(
    await supabase().from("datasets").select("columns").eq("id", datasetId).single(),
  );
  const readAfter = async (position: number): Promise<unknown> =>
    unwrap(await supabase().rpc("dataset_rows_after", { p_dataset: datasetId, p_after: position }));
  return tableBlob(format, columns, receivePages(columns, readAfter));
}

export function useExportDataset(datasetId: string): UseMutationResult<Blob, Error, ExportFormat> {
  return useMutation({
    meta: { failure: "Failed to export dataset" },
    gcTime: 0,
    mutationFn: (format: ExportFormat) => exportDataset(datasetId, format),
  });
}
