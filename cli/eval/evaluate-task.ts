import { basename } from "node:path";
import { z } from "zod";
import { type Session, sessionSchema } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { taskSchema } from "../../supabase/functions/_shared/contract/tasks/task.ts";
import { type Client, connect } from "./client.ts";
import { type Flags, isId } from "./flags.ts";
import { applyGate, type Report } from "./gate.ts";
import { choosePrompts } from "./prompts.ts";
import { conduct, readSession } from "./session.ts";
import { withTemporaryDataset } from "./temporary-dataset.ts";
import { say } from "./terminal.ts";
import { readUserFile } from "./user-files.ts";
import { readWorstRows } from "./worst-rows.ts";
import { readSlices } from "./slices.ts";

/** The flags that say how to read the dataset's file, under the API's names. */
function importOptions({ format, encoding, separator, header, headerRow, sheet }: Flags): [string, string][] {
  return Object.entries({ format, encoding, separator, header, header_row: headerRow, sheet }).flatMap(
    ([name, value]): [string, string][] => (value === undefined ? [] : [[name, String(value)]]),
  );
}

async function withDataset<Result>(
  api: Client,
  flags: Flags,
  work: (id?: string) => Promise<Result>,
): Promise<Result> {
  const source = flags.dataset;
  const options = importOptions(flags);
  if (source === undefined || isId(source)) {
    const [name] = options[0] ?? [];
    if (name)
      throw new Error(`--${name.replace("_", "-")} says how to read a file. Name one with --dataset.`);
    return work(source);
  }
  const bytes = await readUserFile(source);
  const filename = basename(source);
  return withTemporaryDataset(api, filename, async (id) => {
    const query = new URLSearchParams([["filename", filename], ...options]).toString();
    const report = await api("POST", `/datasets/${id}/import?${query}`, bytes);
    for (const warning of z.object({ warnings: z.array(z.string()) }).parse(report).warnings)
      say(`Note: ${warning}`);
    return work(id);
  });
}

async function createSession(api: Client, task_id: string, flags: Flags): Promise<Session> {
  const prompts = await choosePrompts(taskSchema.parse(await api("GET", `/tasks/${task_id}`)), flags);
  const {
    model: models,
    temperature: temperatures,
    repeats,
    maxCost: max_cost,
    reuse,
    earlyStop: early_stop,
  } = flags;
  return withDataset(api, flags, async (dataset_id) => {
    const baseline = flags.baseline && !isId(flags.baseline) ? flags.baseline : undefined;
    const config = { dataset_id, models, temperatures, repeats, max_cost, reuse, early_stop, baseline };
    return sessionSchema.parse(
      await api("POST", "/evaluation-sessions", { task_id, name: flags.name, prompts, config }),
    );
  });
}

/** A session keeps what it began with, so a flag that it would not honour is refused. */
async function resumedSession(
  api: Client,
  taskId: string,
  id: string,
  { baseline }: Flags,
): Promise<Session> {
  const session = await readSession(api, id);
  if (session.source)
    throw new Error(`That session came from a file. Use: assay eval ${session.source.file} --resume ${id}`);
  if (session.task_id !== taskId) throw new Error("That session belongs to another task.");
  const own = session.config.baseline;
  if (baseline && !isId(baseline) && baseline !== own)
    throw new Error(
      `That session began with ${own ? `the baseline "${own}"` : "no baseline"}, and cannot take another.`,
    );
  return session;
}

export async function evaluateTask(taskId: string, flags: Flags): Promise<Report> {
  const api = connect();
  const begun = flags.resume
    ? await resumedSession(api, taskId, flags.resume, flags)
    : await createSession(api, taskId, flags);
  const { session, summary, seconds } = await conduct(api, begun, flags);
  const gated = applyGate(
    session,
    summary,
    flags.minScore,
    undefined,
    await readSlices(api, session, flags, summary.baseline?.id),
  );
  return { ...gated, seconds, ...(flags.html && (await readWorstRows(api, gated, flags))) };
}
