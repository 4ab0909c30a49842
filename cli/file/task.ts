import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Kpi } from "../../supabase/functions/_shared/domain/evaluators/evaluator.ts";
import { type Client, refusedWith } from "../eval/client.ts";
import { digest } from "./digest.ts";

export const FILE_TASK_DESCRIPTION =
  "Holds the runs of an evaluation file. Its prompts and rows are in that file, and its evaluators follow it.";

const taskSchema = z.object({ kpis: z.array(z.looseObject({ id: z.string(), name: z.string() })) });

/** The same name gives the same id, so every machine finds one task, and never one that was made by hand. */
async function idFor(api: Client, name: string, isEmbedded: boolean): Promise<string> {
  const [workspace] = isEmbedded
    ? []
    : z.array(z.object({ id: z.string() })).parse(await api("GET", "/workspaces"));
  return digest([workspace?.id ?? "", name.normalize()]).replace(
    /^(.{8})(.{4}).(.{3}).(.{3})/,
    "$1-$2-8$3-8$4-",
  );
}

/** Keeps the ids of those that stay, because grades follow them. */
async function updateEvaluators(
  api: Client,
  id: string,
  stored: z.infer<typeof taskSchema>["kpis"],
  kpis: Kpi[],
): Promise<void> {
  const wanted = kpis.map((kpi) => ({
    id: stored.find(({ name }) => name === kpi.name)?.id,
    expected_column: null,
    provider: null,
    model: null,
    ...kpi,
  }));
  if (!isDeepStrictEqual(wanted, stored)) await api("PUT", `/tasks/${id}`, { kpis: wanted });
}

/** The task whose history the run joins. One that the file names is somebody's work, and is left as it is. */
export async function findTask(
  api: Client,
  { name, named, kpis, isEmbedded }: { name: string; named?: string; kpis: Kpi[]; isEmbedded: boolean },
): Promise<string> {
  if (named && !isEmbedded) return named;
  const id = named ?? (await idFor(api, name, isEmbedded));
  const read = (): Promise<unknown> => api("GET", `/tasks/${id}`).catch(refusedWith(404));
  const stored = await read();
  if (stored) {
    await updateEvaluators(api, id, taskSchema.parse(stored).kpis, kpis);
    return id;
  }
  // Another command may get there first.
  const created = await api("POST", "/tasks", {
    id,
    name,
    description: FILE_TASK_DESCRIPTION,
    dueDate: null,
    kpis,
  }).catch(refusedWith(409));
  if (created ?? (await read())) return id;
  throw new Error(
    `The task "${name}" has been moved to another workspace. Use a token of that workspace, with "task: ${id}" in the file.`,
  );
}
