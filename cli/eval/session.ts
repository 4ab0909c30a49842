import { setTimeout as sleep } from "node:timers/promises";
import {
  type SessionSummary,
  sessionSummarySchema,
} from "../../supabase/functions/_shared/contract/runs/session-summary.ts";
import {
  estimateSchema,
  type Session,
  sessionSchema,
} from "../../supabase/functions/_shared/contract/runs/session.ts";
import { formatDollars } from "../../supabase/functions/_shared/domain/format.ts";
import { runsOwnCode, testedConfigs } from "../../supabase/functions/_shared/domain/runs/own-code.ts";
import { bestConfig } from "../../supabase/functions/_shared/domain/runs/run-summary.ts";
import type { Client } from "./client.ts";
import { type Flags, isId } from "./flags.ts";
import { say } from "./terminal.ts";
import { readSlices } from "./slices.ts";

/** Works beside the server while a run goes on. */
export interface Companion {
  attach(): Promise<void>;
  work(stop: AbortSignal): Promise<void>;
}

const POLL_MS = { min: 40, max: 2000 };

export async function readSession(api: Client, id: string): Promise<Session> {
  return sessionSchema.parse(await api("GET", `/evaluation-sessions/${id}`));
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
async function findEarlierBaseline(api: Client, sessionId: string, wanted: string): Promise<string> {
  const earlier = await readSummary(api, wanted).catch(() => undefined);
  const prompts = earlier ? (await readSession(api, wanted)).prompts : [];
  const id = bestConfig(testedConfigs(earlier?.configs ?? [], prompts))?.id ?? wanted;
  await readSummary(api, sessionId, id);
  return id;
}

/** A cancelled CI job must not leave its run spending. */
function whenToGiveUp(seconds: number): AbortSignal {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), seconds * 1000).unref();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => giveUp.abort());
  return giveUp.signal;
}

async function announce(api: Client, session: Session): Promise<void> {
  const { id, finished_calls, total_calls } = session;
  if (finished_calls > 0) {
    say(`Session ${id}: going on from ${finished_calls} of ${total_calls} calls`);
    return;
  }
  const { calls, cost_expected, cost_max } = estimateSchema.parse(
    await api("POST", `/evaluation-sessions/${id}/estimate`),
  );
  say(
    `Session ${id}: ${calls} ${runsOwnCode(session) ? "model calls beside your own code" : "calls"}, about ${formatDollars(cost_expected)} and at most ${formatDollars(cost_max)}`,
  );
}

/** Retrying also resumes, and changes nothing where nothing failed. */
function commandFor({ status, errors }: Session): string {
  if (status === "completed" || (errors > 0 && (status === "paused" || status === "cancelled")))
    return "retry-failed";
  return status === "paused" || status === "cancelled" ? "resume" : "start";
}

/** Gives the id of an earlier baseline. A new session that does not get as far as starting is not left behind. */
async function start(
  api: Client,
  session: Session,
  flags: Flags,
  companion?: Companion,
): Promise<string | undefined> {
  const { baseline, resume, maxCost } = flags;
  const path = `/evaluation-sessions/${session.id}`;
  try {
    const earlier =
      baseline && isId(baseline) ? await findEarlierBaseline(api, session.id, baseline) : undefined;
    await readSlices(api, session, flags);
    await companion?.attach();
    await api("POST", `${path}/${commandFor(session)}`, { max_cost: maxCost });
    return earlier;
  } catch (error) {
    if (!resume) await api("DELETE", path).catch(() => undefined);
    throw error;
  }
}

/** Reports the session's progress until it stops, or until `giveUp` fires. It looks more often towards the end. */
async function watch(api: Client, id: string, giveUp: AbortSignal, companion?: Companion): Promise<Session> {
  const startedAt = performance.now();
  let shownTenth = -1;
  for (let waitMs = POLL_MS.min; ;) {
    await sleep(waitMs, undefined, { signal: giveUp });
    const session = await readSession(api, id);
    const { status, progress, finished_calls, total_calls, spent } = session;
    const tenth = Math.floor(progress / 10);
    if (tenth > shownTenth)
      say(
        `${progress}%: ${finished_calls} of ${total_calls} calls${spent > 0 ? `, ${formatDollars(spent)}` : ""}`,
      );
    shownTenth = tenth;
    // The server took this command for dead, as after a laptop's sleep.
    if (companion && session.pause_code === "no_runner") {
      await companion.attach();
      await api("POST", `/evaluation-sessions/${id}/resume`);
    } else if (status !== "in_progress") return session;
    const elapsedMs = performance.now() - startedAt;
    const leftMs = Math.min(elapsedMs, (elapsedMs * (100 - progress)) / Math.max(1, progress));
    waitMs = Math.min(POLL_MS.max, Math.max(POLL_MS.min, leftMs / 5, elapsedMs / 50));
  }
}

/** Follows a started session until it stops. One that can no longer be watched is cancelled, so that it spends no more. */
async function follow(
  api: Client,
  begun: Session,
  giveUp: AbortSignal,
  companion?: Companion,
): Promise<Session> {
  const over = new AbortController();
  const working = companion?.work(over.signal);
  try {
    const stop = AbortSignal.any([giveUp, over.signal]);
    const watching = announce(api, begun).then(() => watch(api, begun.id, stop, companion));
    return await Promise.race([watching, working?.then(() => watching) ?? watching]);
  } catch (error) {
    // The run may complete just before it is cancelled.
    await api("POST", `/evaluation-sessions/${begun.id}/cancel`).catch(() => undefined);
    if (!giveUp.aborted) throw error;
    return await readSession(api, begun.id);
  } finally {
    over.abort();
    await working?.catch(() => undefined);
  }
}

/** Starts or resumes a session, and sees it through. */
export async function conduct(
  api: Client,
  begun: Session,
  flags: Flags,
  companion?: Companion,
): Promise<{ session: Session; summary: SessionSummary; seconds: number }> {
  const giveUp = whenToGiveUp(flags.timeout);
  const startedAt = performance.now();
  const baseline = await start(api, begun, flags, companion);
  const session = await follow(api, begun, giveUp, companion);
  const seconds = Math.round(performance.now() - startedAt) / 1000;
  return { session, summary: await readSummary(api, begun.id, baseline), seconds };
}
