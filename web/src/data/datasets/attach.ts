import type { StoredFile } from "@contract/datasets/stored-file.ts";
import { PDF } from "@domain/attachments/file-facts.ts";
import type { Json } from "@domain/database.types.ts";
import { isJsonObject } from "@domain/exact-json.ts";
import { type FileType, variableSchema } from "@domain/prompts/variable.ts";
import { useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { z } from "zod";
import { supabase } from "../client.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { queryClient } from "../query-client.ts";
import { RequestError, unwrap } from "../request-error.ts";
import { taskKeys } from "../tasks/keys.ts";
import { useMutation } from "../use-mutation.ts";
import { uploadFile } from "./files.ts";
import { datasetKeys } from "./keys.ts";
import { addRows, fillDataset, refreshDataset } from "./mutations.ts";
import { runKeys } from "../runs/keys.ts";

const UPLOADS_AT_ONCE = 3;

const namedFilesSchema = z.array(z.object({ name: z.string(), cells: z.array(z.string()) }));

/** The columns whose cells look like the names of images or PDFs. */
export function useNamedFiles(
  datasetId: string | undefined,
): UseQueryResult<z.infer<typeof namedFilesSchema>> {
  return useQuery({
    queryKey: datasetKeys.namedFiles(datasetId),
    gcTime: 0,
    staleTime: Infinity,
    queryFn: async () => {
      if (datasetId === undefined) return [];
      await saveDraftsOrThrow();
      return namedFilesSchema.parse(unwrap(await supabase().rpc("named_files", { p_dataset: datasetId })));
    },
  });
}

export interface Attachment {
  taskId: string;
  /** Without one, a dataset is made. */
  datasetId: string | undefined;
  column: string;
  files: File[];
  /** The file that takes each cell's place. Without these, each file becomes a new row. */
  cells?: Array<[cell: string, file: File]>;
  signal: AbortSignal;
  onSent: (count: number) => void;
}

export interface Attached {
  datasetId: string;
  rows: number;
  /** Why some files were not taken. */
  refusals: string[];
}

async function uploadAll({ files, signal, onSent }: Attachment): Promise<[Map<File, StoredFile>, string[]]> {
  const stored = new Map<File, StoredFile>();
  const refusals: string[] = [];
  const waiting = files.values();
  async function work(): Promise<void> {
    for (const file of waiting) {
      signal.throwIfAborted();
      try {
        stored.set(file, await uploadFile(file));
      } catch (error) {
        if (!(error instanceof RequestError && [400, 413].includes(error.status))) throw error;
        refusals.push(error.message);
      }
      onSent(stored.size + refusals.length);
    }
  }
  await Promise.all(Array.from({ length: UPLOADS_AT_ONCE }, work));
  signal.throwIfAborted();
  return [stored, refusals];
}

/** Only a variable of such a type is sent as a file. One that takes PDFs goes on taking them. */
export async function declareFileVariable(taskId: string, name: string, type: FileType): Promise<void> {
  const { variables } = unwrap(await supabase().from("tasks").select("variables").eq("id", taskId).single());
  const declared: unknown[] = Array.isArray(variables) ? variables : [];
  const isIt = (entry: unknown): entry is Record<string, unknown> =>
    isJsonObject(entry) && entry.name === name.normalize();
  const changed = declared.some(isIt)
    ? declared.map((entry) => (isIt(entry) && entry.type !== "file" ? { ...entry, type } : entry))
    : [...declared, variableSchema.parse({ name, type })];
  unwrap(
    await supabase()
      .from("tasks")
      .update({ variables: changed as NonNullable<Json> })
      .eq("id", taskId),
  );
  await queryClient.invalidateQueries({ queryKey: taskKeys.detail(taskId) });
}

async function attach(attachment: Attachment): Promise<Attached> {
  const { taskId, column, files, cells } = attachment;
  const [stored, refusals] = await uploadAll(attachment);
  if (stored.size === 0) throw new Error(refusals.slice(0, 5).join(" "));
  const refOf = (file: File): string[] => [stored.get(file)?.ref ?? []].flat();
  let rows = stored.size;
  const datasetId = await fillDataset(attachment.datasetId, "Files", async (id) => {
    if (!cells)
      return addRows(
        id,
        files.flatMap(refOf).map((ref) => ({ [column]: ref })),
      );
    const p_refs = Object.fromEntries(
      cells.flatMap(([cell, file]) => refOf(file).map((ref) => [cell, ref] as const)),
    );
    rows = unwrap(await supabase().rpc("attach_files", { p_dataset: id, p_column: column, p_refs }));
  });
  await declareFileVariable(
    taskId,
    column,
    [...stored.values()].some(({ type }) => type === PDF) ? "file" : "image",
  );
  return { datasetId, rows, refusals };
}

/** No cell changes until every file has been sent. */
export function useAttachFiles(): UseMutationResult<Attached, Error, Attachment> {
  return useMutation({
    gcTime: 0,
    mutationFn: attach,
    onSuccess: ({ datasetId }) => {
      void queryClient.invalidateQueries({ queryKey: runKeys.estimates });
      return refreshDataset(datasetId);
    },
  });
}

export function useDeclareFileVariable(taskId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to update task" },
    scope: { id: taskId },
    mutationFn: (name: string) => declareFileVariable(taskId, name, "file"),
  });
}
