import { expect } from "vitest";
import { keyBinding } from "../../supabase/functions/_shared/llm/own-connection.ts";
import { unseal } from "../../supabase/functions/_shared/vault.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { createTask, finishedRun, runTask } from "../support/runs.ts";
import { readDataFile } from "../support/stack.ts";
import { apiCaller } from "../support/user.ts";

const LOGIN = { email: "owner@example.test", password: "a password that is kept" };
const PROVIDER_KEY = "kept-provider-key";
const QUESTION = 'Ünïcode\u2028"quoted"\\\n00731';

/** One of everything that a user would miss, made on the sandbox. */
export async function fillForBackup(stack) {
  const user = await stack.signUp(LOGIN.email);
  await user.db.auth.updateUser({ password: LOGIN.password });
  user.api = apiCaller(stack.url, (await user.db.auth.refreshSession()).data.session.access_token);
  const task = await createTask(user, {
    name: "Kept",
    prompts: ["A {question}", "B {question}"],
    rows: [{ question: QUESTION }],
  });
  const run = await runTask(user, task);
  await callApi(user, "POST", "/prompts/saved", { prompt_title: "Winner", config_id: run.configs[0].id });
  await callApi(user, "GET", "/api-keys/platform");
  await callApi(user, "PUT", "/provider-connections/anthropic", { key: PROVIDER_KEY, enabled: false });
  return run;
}

/** Signs in to a restored stack, checks all of the above, and adds to it. Gives the run. */
export async function expectRestored(stack) {
  const db = stack.anonymous();
  const { data } = await db.auth.signInWithPassword(LOGIN);
  const { bearer_token } = await callApi(
    { api: apiCaller(stack.url, data.session.access_token) },
    "GET",
    "/api-keys/platform",
  );
  const user = { db, api: apiCaller(stack.url, bearer_token) };

  const [connection] = await stack.sql("select * from provider_connections");
  const { encryptionKey } = await readDataFile(stack.dataDir, "secrets.json");
  expect(
    await unseal(
      { ASSAY_ENCRYPTION_KEY: Buffer.from(encryptionKey, "base64") },
      connection.encrypted_key,
      keyBinding(connection),
    ),
  ).toBe(PROVIDER_KEY);

  const [task] = await callApi(user, "GET", "/tasks");
  expect(task).toMatchObject({
    name: "Kept",
    promptVariants: [{ content: "A {question}" }, { content: "B {question}" }],
  });
  await callApi(user, "POST", "/task-samples", { task_id: task.id, variable_values: { question: "later" } });
  const samples = await callApi(user, "GET", `/task-samples/by-task/${task.id}`);
  expect(samples.map(({ variable_values }) => variable_values.question)).toEqual([QUESTION, "later"]);

  const [saved] = await callApi(user, "GET", "/prompts/saved");
  expect(await callApi(user, "POST", `/prompts/saved/${saved.id}/run`, { question: "again" })).toMatchObject({
    version: 1,
  });
  const [{ id }] = await rowsOf(db.from("runs").select("id"));
  const run = await finishedRun(user, id);
  expect((await callApi(user, "GET", `/evaluation-sessions/${id}/summary`)).configs).toMatchObject([
    { scored: 1 },
    { scored: 1 },
  ]);
  expect(run.results).toMatchObject(
    Array(2).fill({ output: expect.any(String), scores: [{ reason: expect.any(String) }] }),
  );
  return run;
}
