import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { batchesOf, nameOf } from "../../../supabase/local/backup/format.ts";
import { isJudgeCall, judgedSection, verdict } from "../../support/model-calls.ts";
import { startProvider } from "../../support/provider/server.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { finishedRun, runTask } from "../../support/runs.ts";
import { startStack } from "../../support/stack.ts";
import { apiCaller } from "../../support/user.ts";
import { fixtureOf, readFixture, unpackDataFolder } from "./released.ts";

const RELEASE = "0.1.0";
const BACKUP = fixtureOf(RELEASE, "backup.assay");
const { login, token, saved, sent, runs } = readFixture(RELEASE, "seen.json");

/** What migrations rewrite on purpose. The tests below say what it must then do. */
const REWRITTEN = {
  jobs: ["call_key"],
  model_prices: ["cached_input", "cache_write"],
  results: ["call_key"],
  run_configs: ["call_key"],
  run_evaluators: ["call_key"],
  run_prompts: ["messages", "tools"],
  runs: ["summary"],
  saved_prompt_versions: ["prompt"],
  scores: ["call_key"],
  variant_versions: ["prompt"],
  variants: ["messages", "tools"],
};

// Both hold the same rows. PGlite opens the data folder, and PostgreSQL restores the backup.
const provider = await startProvider();
const stack = await startStack({
  env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url },
  ...(process.env.ASSAY_TEST_DATABASE === "postgres"
    ? { restoreFrom: BACKUP }
    : { fillDataDir: (dataDir) => unpackDataFolder(RELEASE, dataDir) }),
});
const user = { db: stack.anonymous(), api: apiCaller(stack.url, token) };

beforeEach(() => {
  provider.reset();
  provider.script((body) => (isJudgeCall(body) ? verdict(1) : undefined));
});
afterAll(async () => {
  await stack.stop();
  await provider.close();
});

const bodies = () => provider.requests.map(({ body }) => body);
const generations = () => bodies().filter((body) => !isJudgeCall(body));
const goals = () => bodies().flatMap((body) => (isJudgeCall(body) ? judgedSection(body, "rubric goal") : []));
const sentFor = (question) =>
  sent.messages.map((message) => ({ ...message, content: message.content.replace(/q0$/, question) }));
const sessionOf = ({ id }) => callApi(user, "GET", `/evaluation-sessions/${id}`);
const summaryOf = ({ id }, query = "") => callApi(user, "GET", `/evaluation-sessions/${id}/summary${query}`);
const resultsOf = ({ id }) => callApi(user, "GET", `/evaluation-results/by-session/${id}?limit=1000`);
const meansOf = ({ configs }) => configs.map(({ mean }) => mean);

async function command({ id }, action, body?) {
  await callApi(user, "POST", `/evaluation-sessions/${id}/${action}`, body);
  return finishedRun(user, id);
}

async function taskOf({ task_id }) {
  const variants = await rowsOf(user.db.from("variants").select().eq("task_id", task_id).order("position"));
  return { id: task_id, variants };
}

test("every row is still there, with the values that it had", async () => {
  const filled = new Set();
  for await (const { table, rows } of batchesOf(BACKUP)) {
    if (!rows) continue;
    filled.add(table.table);
    const columns = table.columns.filter((column) => !REWRITTEN[table.table]?.includes(column));
    // Both go through the table's type, so that a time reads the same in any zone.
    const read = async (source, parameters?) =>
      (await stack.sql(`select to_jsonb(t) as row from ${source} t`, parameters)).map(({ row }) =>
        Object.fromEntries(columns.map((column) => [column, row[column]])),
      );
    const before = await read(`jsonb_populate_recordset(null::${nameOf(table)}, $1::text::jsonb)`, [rows]);
    const after = await read(nameOf(table));
    const lost = before.filter((row) => !after.some((kept) => isDeepStrictEqual(kept, row)));
    expect.soft(lost, nameOf(table)).toEqual([]);
    expect(after.length).toBeGreaterThanOrEqual(before.length);
    expect(Object.values(after[0]), `A column of ${nameOf(table)} is gone`).not.toContain(undefined);
  }
  expect(filled.size).toBeGreaterThan(30);
});

test("its owner signs in, and every session has the means and the winner that it had", async () => {
  expect((await user.db.auth.signInWithPassword(login)).error).toBeNull();
  for (const run of Object.values(runs)) {
    const summary = await summaryOf(run);
    expect([meansOf(summary), summary.winner]).toEqual([meansOf(run.summary), run.summary.winner]);
  }
});

test("its sessions are numbered and have a history, and shuffled rows get their numbers back", async () => {
  const numbers = await stack.sql(
    "select array_agg(number order by created_at) as list from runs group by task_id",
  );
  for (const { list } of numbers) expect(list).toEqual(list.map((_, index) => index + 1));
  const history = await callApi(user, "GET", `/tasks/${runs.sound.task_id}/history`);
  expect(history.find(({ id }) => id === runs.sound.id).best.mean).toBe(
    Math.max(...meansOf(runs.sound.summary)),
  );

  const samples = await callApi(user, "GET", `/evaluation-samples/by-session/${runs.sound.id}`);
  const inDataset = await stack.sql(
    "select r.id from run_rows r join dataset_rows d on d.id = r.source_row_id where r.run_id = $1 order by d.position",
    [runs.sound.id],
  );
  expect(samples.map(({ id }) => id)).not.toEqual(inDataset.map(({ id }) => id));
  expect(samples.map(({ number }) => inDataset[number - 1].id)).toEqual(samples.map(({ id }) => id));
});

describe("a prompt with {args[0]}", () => {
  test("is sent as it was by a saved prompt, tools included", async () => {
    await callApi(user, "POST", `/prompts/saved/${saved}/run`, { question: "q0" });
    const [{ messages, tools }] = generations();
    expect({ messages, tools }).toEqual({ messages: sent.messages, tools: sent.tools });
  });

  test("is sent as it was by its variant, which is still the deployed version", async () => {
    const task = await taskOf(runs.code);
    const versions = () =>
      stack.sql("select id from variant_versions where variant_id = $1", [task.variants[0].id]);
    const deployed = await stack.sql("select deployed_version_id as id from tasks where id = $1", [task.id]);
    expect(await versions()).toEqual(deployed);
    expect(await runTask(user, task)).toMatchObject({ status: "completed", errors: 0 });
    expect(generations().map(({ messages }) => messages)).toContainEqual(sent.messages);
    expect(await versions()).toEqual(deployed);
  });

  test("is sent as it was by a paused run, whose rubric also stays as typed", async () => {
    expect(runs.paused.summary).toMatchObject({ status: "paused", configs: [{ scored: 2 }] });
    expect(await command(runs.paused, "resume")).toMatchObject({ errors: 0, configs: [{ scored: 4 }] });
    expect(new Set(generations().map(({ messages }) => messages))).toEqual(
      new Set(["q2", "q3"].map(sentFor)),
    );
    expect(goals()).toEqual([sent.goal, sent.goal]);
  });
});

test("a rubric that was sent as typed is filled by a re-score, even under a new name", async () => {
  const [kpi] = (await sessionOf(runs.unfilled)).kpis;
  const rescored = await command(runs.unfilled, "rescore", { kpis: [{ ...kpi, name: "Near" }] });
  expect(goals()).toEqual(Array(4).fill("It agrees with yes."));
  expect(meansOf(rescored)).toEqual([1]);
  expect(meansOf(await command(runs.unfilled, "undo-rescore"))).toEqual([0.25]);
});

test("the grades that a rename had hidden are back", async () => {
  expect(await rowsOf(user.db.rpc("judge_agreement", { p_run: runs.graded.id }))).toMatchObject([
    { name: "Renamed", counts: [{ user_passed: false, judge_passed: false, count: 4 }] },
  ]);
});

describe("a session that was scored by the checks of then", () => {
  test("gets corrected scores from a re-score, and its own scores and winner back from Restore", async () => {
    const [summary, results] = [await summaryOf(runs.misread), await resultsOf(runs.misread)];
    expect(summary).toMatchObject({ winner: summary.configs[0].id, configs: [{ mean: 1 }, { mean: 0 }] });

    for (let time = 0; time < 2; time++) {
      expect(meansOf(await command(runs.misread, "rescore"))).toEqual([0, 0]);
      expect(await summaryOf(runs.misread)).toMatchObject({ winner: null, early_stop: { rescored: true } });
      expect((await sessionOf(runs.misread)).rescore.changes).toEqual([
        '"Sum" is scored again, with the corrections made to Assay since.',
      ]);
      await command(runs.misread, "rescore");

      await command(runs.misread, "undo-rescore");
      expect(await summaryOf(runs.misread)).toEqual(summary);
      expect(await resultsOf(runs.misread)).toEqual(results);
    }
    expect(provider.requests).toEqual([]);
  });

  test("is a baseline only with a warning, until a re-score, which keeps a winner whose scores hold", async () => {
    const { sound } = runs;
    const today = await runTask(user, await taskOf(sound));
    const warningsOf = async (run, { configs }) =>
      (await summaryOf(run, `?baseline=${configs[0].id}`)).baseline.warnings.filter((warning) =>
        warning.includes("was scored by"),
      );
    const warning = [
      expect.stringMatching(/checks that have been corrected since.*Re-score it: checks are free/),
    ];
    expect(await warningsOf(today, sound.summary)).toEqual(warning);
    expect(await warningsOf(sound, today)).toEqual(warning);

    await command(sound, "rescore");
    expect(await warningsOf(today, sound.summary)).toEqual([]);
    expect(await summaryOf(sound)).toMatchObject({
      winner: sound.summary.configs[0].id,
      early_stop: { rescored: false },
    });

    await command(sound, "undo-rescore");
    expect(await warningsOf(today, sound.summary)).toEqual(warning);
  });
});
