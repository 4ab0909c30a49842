import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Session, sessionSchema } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { testedConfigs } from "../../supabase/functions/_shared/domain/runs/own-code.ts";
import { OwnCode } from "../code/own-code.ts";
import { Runner } from "../code/runner.ts";
import { type Client, connect } from "../eval/client.ts";
import type { Flags } from "../eval/flags.ts";
import { applyGate, type Report, type Standard } from "../eval/gate.ts";
import { type Companion, conduct, readSession, readSummary } from "../eval/session.ts";
import { say } from "../eval/terminal.ts";
import { readWorstRows } from "../eval/worst-rows.ts";
import type { Server } from "../embedded/server.ts";
import { uploadFiles } from "./attachments.ts";
import { type Evaluation, readEvaluation } from "./evaluation.ts";
import { counterpartOf } from "./git-baseline.ts";
import { prepare, type Prepared, sessionRequest, withFileSettings } from "./prepare.ts";
import { fingerprintsOf, requireUnchanged } from "./resume.ts";
import { sendRows, type SentRows } from "./rows.ts";
import { OWN_CODE_DEFAULTS } from "./schema.ts";
import { Secrets } from "./secrets.ts";
import { findTask } from "./task.ts";
import { readSlices } from "../eval/slices.ts";

async function createSession(
  api: Client,
  { name }: Evaluation,
  prepared: Prepared,
  flags: Flags,
  isEmbedded: boolean,
): Promise<Session> {
  const request = sessionRequest(prepared, flags);
  const task_id = await findTask(api, {
    name,
    named: flags.task,
    kpis: prepared.evaluators.map(({ kpi }) => kpi),
    isEmbedded,
  });
  const create = async ({ dataset_id, table }: SentRows): Promise<Session> =>
    sessionSchema.parse(
      await api("POST", "/evaluation-sessions", {
        ...request,
        task_id,
        table,
        source: { ...prepared.source, fingerprints: fingerprintsOf(prepared, flags) },
        name: flags.name ?? name,
        config: { ...request.config, dataset_id },
      }),
    );
  return prepared.table ? sendRows(api, name, prepared.table, create) : create({ dataset_id: flags.dataset });
}

async function resumedSession(api: Client, id: string, prepared: Prepared, flags: Flags): Promise<Session> {
  const session = await readSession(api, id);
  requireUnchanged(session, prepared, flags);
  return session;
}

/** What each of today's configurations is held to, where the run has an earlier commit's beside them. */
async function earlierStandards(
  api: Client,
  session: Session,
  summary: Report["summary"],
  prepared: Prepared,
): Promise<Map<string, Standard> | undefined> {
  const tested = testedConfigs(summary.configs, session.prompts);
  if (tested.length === summary.configs.length) return undefined;
  const standards = new Map<string, Standard>();
  for (const config of tested) {
    const counterpart = counterpartOf(config, summary.configs, session, prepared);
    standards.set(
      config.id,
      typeof counterpart === "string"
        ? counterpart
        : (await readSummary(api, session.id, counterpart?.id)).baseline,
    );
  }
  return standards;
}

async function run(
  server: Server,
  evaluation: Evaluation,
  prepared: Prepared,
  code: OwnCode,
  flags: Flags,
): Promise<Report> {
  const api = connect(server);
  await uploadFiles(api, prepared.files);
  const begun = flags.resume
    ? await resumedSession(api, flags.resume, prepared, flags)
    : await createSession(api, evaluation, prepared, flags, server.isEmbedded);
  const concurrency = flags.concurrency ?? OWN_CODE_DEFAULTS.concurrency;
  const runner: Companion | undefined = code.isEmpty
    ? undefined
    : new Runner(api, begun.id, (job) => code.perform(job, begun, prepared.files), concurrency);
  const { session, summary, seconds } = await conduct(api, begun, flags, runner);
  if (session.status !== "completed")
    say(`To go on with this run, repeat the command with --resume ${session.id}`);
  const gated = applyGate(
    session,
    summary,
    flags.minScore,
    await earlierStandards(api, session, summary, prepared),
    await readSlices(api, session, flags, summary.baseline?.id),
  );
  return { ...gated, seconds, ...(await readWorstRows(api, gated, flags)) };
}

/** Runs an evaluation file. Whatever can be wrong on this machine is found before the server is asked for anything. */
export async function evaluateFile(file: string, given: Flags, server: Promise<Server>): Promise<Report> {
  const evaluation = await readEvaluation(file, given);
  const flags = withFileSettings(given, evaluation);
  const secrets = new Secrets();
  const code = new OwnCode(flags.codeTimeout ?? OWN_CODE_DEFAULTS.timeout, secrets);
  const scratch = await realpath(await mkdtemp(join(tmpdir(), "assay-baseline-")));
  try {
    const prepared = await prepare(evaluation, flags, secrets, scratch);
    await code.load(prepared.targets, prepared.evaluators, { folder: evaluation.folder });
    return await run(await server, evaluation, prepared, code, flags);
  } finally {
    await code.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
