import type { NameUses } from "../../contract/datasets/renaming.ts";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import { promptSchema, variantLabel } from "../../domain/prompts/prompt.ts";
import { planRename, type Reach, type Rename, renameProblem } from "../../domain/renaming/plan-rename.ts";
import { namesOf, promptReads, readersOf, type ReadingTask } from "../../domain/renaming/readers.ts";
import { Refusal } from "../../refusal.ts";
import { findReach, type Start } from "./find-reach.ts";

const storedPrompt = promptSchema.pick({ messages: true, tools: true }).catch({ messages: [], tools: [] });

/** A task's copies that never change, and that hold the name. */
async function unchangedIn(db: Db, task: ReadingTask, name: string): Promise<string[]> {
  const reads = ({ prompt }: { prompt: unknown }): boolean =>
    promptReads(storedPrompt.parse(prompt), name, namesOf(task));
  const { deployed_version_id: versionId } = found(
    await db.from("tasks").select("deployed_version_id").eq("id", task.id).maybeSingle(),
    "Task",
  );
  const deployed = versionId
    ? unwrap(await db.from("variant_versions").select("prompt").eq("id", versionId))
    : [];
  const saved = unwrap(await db.from("saved_prompt_versions").select("prompt").eq("task_id", task.id));
  const runs = unwrap(await db.from("runs").select("id").eq("task_id", task.id).limit(1));
  return [
    deployed.some(reads) &&
      `The deployed version of "${task.name}" keeps {${name}}. Its callers must send the new name once you select a prompt for deployment again.`,
    saved.some(reads) &&
      `Prompts that were saved from "${task.name}" keep {${name}}, and so do their callers.`,
    runs.length > 0 &&
      `Earlier sessions and prompt versions of "${task.name}" keep the old name. Those sessions cannot be compared row by row with later ones, or re-scored with a KPI that uses the new name.`,
  ].filter((note) => note !== false);
}

async function describe(db: Db, { tasks, datasets }: Reach, name: string): Promise<NameUses> {
  return {
    tasks: tasks.map((task) => {
      const { variants, evaluators } = readersOf(task, name);
      return {
        id: task.id,
        name: task.name,
        dataset_ids: task.datasets.map(({ id }) => id),
        prompts: variants.map(({ position }) => variantLabel(position)),
        kpis: evaluators.map((evaluator) => evaluator.name),
      };
    }),
    datasets: datasets.map((dataset) => ({ id: dataset.id, name: dataset.name })),
    unchanged: (await Promise.all(tasks.map((task) => unchangedIn(db, task, name)))).flat(),
  };
}

/** What a rename would change, and what it could not. */
export async function findUses(db: Db, start: Start, name: string): Promise<NameUses> {
  return describe(db, await findReach(db, start, name), name);
}

/** Renames a column and the variable that reads it, everywhere or nowhere. */
export async function renameEverywhere(db: Db, start: Start, rename: Rename): Promise<NameUses> {
  const reach = await findReach(db, start, rename.from);
  const problem = renameProblem(reach, rename);
  if (problem) throw new Refusal(400, problem);
  const uses = await describe(db, reach, rename.from);
  unwrap(await db.rpc("apply_rename", { p_plan: asJson(planRename(reach, rename)) }));
  return uses;
}
