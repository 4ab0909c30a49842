import { mkdir, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Optimization,
  optimizationEstimateSchema,
  optimizationSchema,
} from "../../supabase/functions/_shared/contract/assistant/optimization.ts";
import { keepingSentence } from "../../supabase/functions/_shared/domain/optimizer/conclusion.ts";
import { formatDollars, formatPercent } from "../../supabase/functions/_shared/domain/format.ts";
import type { Message } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import type { Server } from "../embedded/server.ts";
import { type Client, connect } from "../eval/client.ts";
import type { Flags } from "../eval/flags.ts";
import { oneLine, say } from "../eval/terminal.ts";
import { uploadFiles } from "../file/attachments.ts";
import { readEvaluation } from "../file/evaluation.ts";
import { prepare, sessionRequest, withFileSettings } from "../file/prepare.ts";
import { withRowsInDataset } from "../file/rows.ts";
import { Secrets } from "../file/secrets.ts";
import { findTask } from "../file/task.ts";

export interface OptimizeFlags {
  maxCost?: number;
  maxCalls?: number;
  variant?: string;
  model?: string;
  proposer?: string;
  cheaper?: string;
  margin?: number;
  seed?: number;
  resume?: string;
  out: string;
  json?: string;
}

const POLL_MS = 500;

async function start(file: string, given: OptimizeFlags, server: Promise<Server>): Promise<unknown> {
  const { variant, model, maxCost } = given;
  const chosen: Flags = {
    timeout: 0,
    ...(variant && { variant: [variant] }),
    ...(model && { model: [model] }),
    ...(maxCost && { maxCost }),
  };
  const evaluation = await readEvaluation(file, chosen);
  const flags = { ...withFileSettings(chosen, evaluation), baseline: undefined };
  if (!flags.maxCost && !given.maxCalls)
    throw new Error("Give it a budget: --max-cost, --max-calls or both.");
  const prepared = await prepare(evaluation, flags, new Secrets(), tmpdir());
  const { prompts = [], kpis } = sessionRequest(prepared, flags);
  if (prompts.length !== 1 || !prepared.table)
    throw new Error(
      `It optimises one prompt on one model, and the file has ${prompts.length}. Choose with --variant and --model.`,
    );

  const { isEmbedded } = await server;
  const api = connect(await server);
  await uploadFiles(api, prepared.files);
  const { name } = evaluation;
  const task = await findTask(api, {
    name,
    named: flags.task,
    kpis: prepared.evaluators.map(({ kpi }) => kpi),
    isEmbedded,
  });
  return withRowsInDataset(api, name, prepared.table, async (dataset_id) => {
    const { maxCalls: max_calls, proposer: proposer_model, cheaper: cheaper_model, margin, seed } = given;
    const request = {
      prompt: prompts[0],
      kpis,
      dataset_id,
      max_cost: flags.maxCost,
      max_calls,
      proposer_model,
      cheaper_model,
      margin,
      seed,
    };
    const { rows, rewrites, warnings } = optimizationEstimateSchema.parse(
      await api("POST", `/tasks/${task}/optimizations/estimate`, request),
    );
    say(
      `${rows.train} rows to learn from, ${rows.validation} to choose by and ${rows.test} to test on. The budget buys about ${rewrites} rewrites.`,
    );
    for (const warning of warnings) say(`Note: ${warning}`);
    return api("POST", `/tasks/${task}/optimizations`, request);
  });
}

/** One that can no longer be watched is cancelled, so that it spends no more. */
async function follow(api: Client, begun: Optimization): Promise<Optimization> {
  const path = `/optimizations/${begun.id}`;
  const giveUp = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => giveUp.abort());
  const told = new Set<string>();
  try {
    for (;;) {
      const now = optimizationSchema.parse(await api("GET", path));
      for (const { id, status, mean, problem, spent } of now.candidates) {
        if (status === "trying" || told.has(id)) continue;
        told.add(id);
        say(
          oneLine(
            `Candidate ${id}, at ${formatDollars(spent)}: ${mean === null ? (problem ?? "not scored") : `${formatPercent(mean)} on the validation rows`}`,
          ),
        );
      }
      if (now.status !== "in_progress") return now;
      await sleep(POLL_MS, undefined, { signal: giveUp.signal });
    }
  } catch (error) {
    const cancelled = await api("POST", `${path}/cancel`).catch(() => undefined);
    if (!giveUp.signal.aborted || !cancelled) throw error;
    return optimizationSchema.parse(cancelled);
  }
}

async function write(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, `${text}\n`);
}

/** A text file is read as one user message, so any other prompt goes into a JSON file beside it. */
async function writePrompt(out: string, messages: Message[]): Promise<string> {
  const [only] = messages;
  const isText = extname(out).toLowerCase() !== ".json" && messages.length === 1 && only?.role === "user";
  const file = isText || extname(out).toLowerCase() === ".json" ? out : `${out}.json`;
  await write(file, isText ? only.content : JSON.stringify(messages, null, 2));
  return file;
}

/** Gives the exit code. */
export async function optimizeFile(
  file: string,
  flags: OptimizeFlags,
  server: Promise<Server>,
): Promise<number> {
  const budget = { max_cost: flags.maxCost, max_calls: flags.maxCalls };
  const begun = flags.resume
    ? await connect(await server)("POST", `/optimizations/${encodeURIComponent(flags.resume)}/resume`, budget)
    : await start(file, flags, server);
  const ended = await follow(connect(await server), optimizationSchema.parse(begun));
  const { id, status, reason, test, candidates, best, calls, cost, simulated } = ended;
  if (flags.json) await write(flags.json, JSON.stringify(ended, null, 2));
  const tell = (line: string): void => console.log(oneLine(line));
  tell(`${reason ?? ""} It made ${calls} calls for ${formatDollars(cost)}.`);
  if (simulated) tell("Simulated: the sandbox made these figures, and they say nothing about quality.");
  if (status !== "completed") {
    tell(`It is ${status}. To go on, repeat the command with --resume ${id}`);
    return 2;
  }
  tell(test?.sentence ?? keepingSentence(candidates));
  const messages = candidates.find((candidate) => candidate.id === best)?.messages;
  if (!test?.recommended || !messages) return 1;
  tell(
    `A call costs ${formatDollars(test.best.avg_cost)}, against ${formatDollars(test.original.avg_cost)}.`,
  );
  tell(`Wrote ${await writePrompt(flags.out, messages)}`);
  return 0;
}
