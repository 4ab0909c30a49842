import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { formatDollars } from "../../supabase/functions/_shared/domain/format.ts";
import { bestConfig } from "../../supabase/functions/_shared/domain/runs/run-summary.ts";
import {
  type SessionSummary,
  sessionSummarySchema,
} from "../../supabase/functions/_shared/contract/runs/session-summary.ts";
import { type Session, sessionSchema } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { taskSchema } from "../../supabase/functions/_shared/contract/tasks/task.ts";
import type { Client } from "./client.ts";
import { type Flags, isId } from "./flags.ts";
import { choosePrompts, readUserFile } from "./prompts.ts";
import { say } from "./terminal.ts";

const POLL_MS = { first: 250, max: 2000 };

/** The flags that say how to read the dataset's file, under the API's names. */
function importOptions({ format, encoding, separator, header, headerRow, sheet }: Flags): [string, string][] {
  return Object.entries({ format, encoding, separator, header, header_row: headerRow, sheet }).flatMap(
    ([name, value]): [string, string][] => (value === undefined ? [] : [[name, String(value)]]),
  );
}

/** A file's rows are in a dataset only until the session has taken its snapshot. */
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
  const { id } = z.object({ id: z.string() }).parse(await api("POST", "/datasets", { name: filename }));
  try {
    const query = new URLSearchParams([["filename", filename], ...options]).toString();
    const report = await api("POST", `/datasets/${id}/import?${query}`, bytes);
    for (const warning of z.object({ warnings: z.array(z.string()) }).parse(report).warnings)
      say(`Note: ${warning}`);
    return await work(id);
  } finally {
    await api("DELETE", `/datasets/${id}`);
  }
}

export async function createSession(api: Client, flags: Flags): Promise<Session> {
  const prompts = await choosePrompts(taskSchema.parse(await api("GET", `/tasks/${flags.task}`)), flags);
  const { model: models, temperature: temperatures, repeats, maxCost: max_cost, reuse } = flags;
  return withDataset(api, flags, async (dataset_id) => {
    const baseline = flags.baseline && !isId(flags.baseline) ? flags.baseline : undefined;
    const config = { dataset_id, models, temperatures, repeats, max_cost, reuse, baseline };
    return sessionSchema.parse(
      await api("POST", "/evaluation-sessions", { task_id: flags.task, name: flags.name, prompts, config }),
    );
  });
}

export async function readSummary(
  api: Client,
  sessionId: string,
  baseline?: string,
): Promise<SessionSummary> {
  const query = baseline ? `?baseline=${baseline}` : "";
  return sessionSummarySchema.parse(await api("GET", `/evaluation-sessions/${sessionId}/summary${query}`));
}

/** The id of another session's configuration. A session's id stands for its highest mean. */
export async function findEarlierBaseline(api: Client, sessionId: string, wanted: string): Promise<string> {
  const earlier = await readSummary(api, wanted).catch(() => undefined);
  const id = (earlier && bestConfig(earlier.configs))?.id ?? wanted;
  await readSummary(api, sessionId, id);
  return id;
}

/** Reports the session's progress until it stops, or until `giveUp` fires. */
async function watch(api: Client, path: string, giveUp: AbortSignal): Promise<void> {
  let shownTenth = -1;
  for (let waitMs = POLL_MS.first; ; waitMs = Math.min(POLL_MS.max, waitMs * 1.5)) {
    await sleep(waitMs, undefined, { signal: giveUp });
    const { status, progress, finished_calls, total_calls, spent } = sessionSchema.parse(
      await api("GET", path),
    );
    const tenth = Math.floor(progress / 10);
    if (tenth > shownTenth)
      say(
        `${progress}%: ${finished_calls} of ${total_calls} calls${spent > 0 ? `, ${formatDollars(spent)}` : ""}`,
      );
    shownTenth = tenth;
    if (status !== "in_progress") return;
  }
}

/** Follows a started session until it stops. One that can no longer be watched is cancelled, so that it spends no more. */
export async function followRun(api: Client, id: string, giveUp: AbortSignal): Promise<Session> {
  const path = `/evaluation-sessions/${id}`;
  try {
    await watch(api, path, giveUp);
  } catch (error) {
    // The run may complete just before it is cancelled.
    await api("POST", `${path}/cancel`).catch(() => undefined);
    if (!giveUp.aborted) throw error;
  }
  return sessionSchema.parse(await api("GET", path));
}
