import { randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { createGate } from "../../support/gate.ts";
import { judgedSection, lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import {
  createTask,
  finishedRun,
  numberedRows,
  runTask,
  sessionRequest,
  startTask,
} from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, generations } = await useProduct();
const user = await stack.signUp();
const stranger = await stack.signUp();
const get = (path) => callApi(user, "GET", path);
const post = (path, body?) => callApi(user, "POST", path, body);
const samplesOf = (run) => get(`/evaluation-samples/by-session/${run.id}`);
const CHECK = [{ name: "Echoes", goal: "", type: "contains", options: { text: "echo" } }];

async function expectRefusal(request, status, words) {
  const { status: given, body } = await request;
  expect({ status: given, detail: JSON.stringify(body.detail) }).toEqual({
    status,
    detail: expect.stringContaining(words),
  });
}

test("a page of results is filtered, searched and sorted", async () => {
  const scores = { "A q1": 0.2, "B q1": 0.1, "A q2": 0.5, "A q5": 0.6 };
  answer({
    generate: (body) =>
      lastMessage(body) === "A q3"
        ? { status: 400, error: { message: "Unanswerable." } }
        : {
            content: lastMessage(body),
            usage: { prompt: 10, completion: lastMessage(body) === "A q4" ? 90 : 5 },
          },
    judge: (body) => {
      const output = judgedSection(body, "output");
      return output === "A q4" ? { content: "no verdict" } : verdict(scores[output] ?? 1);
    },
  });
  const rows = [...numberedRows(6), { question: "100% Sure_" }];
  const run = await runTask(
    user,
    await createTask(user, { prompts: ["A {question}", "B {question}"], rows }),
  );
  const [a, b] = run.configs.map(({ id }) => id);
  const page = (view) =>
    rowsOf(user.db.rpc("run_results", { p_run: run.id, p_limit: 20, p_offset: 0, ...view }));
  const positions = async (view) => (await page(view)).items.map(({ position }) => position);

  const plain = await page({ p_config: b, p_limit: 2, p_offset: 6 });
  expect(plain).toMatchObject({ total: 7, items: [{ position: 6, results: [{ output: "B 100% Sure_" }] }] });
  expect(await positions({ p_config: a, p_filter: "failed" })).toEqual([1, 2]);
  expect(await positions({ p_config: b, p_filter: "failed" })).toEqual([1]);
  expect(await positions({ p_config: a, p_filter: "errored" })).toEqual([3, 4]);
  expect(await positions({ p_config: b, p_filter: "errored" })).toEqual([]);
  expect(await positions({ p_config: b, p_filter: "disagreeing" })).toEqual([2]);
  expect(await positions({ p_search: "% sure_" })).toEqual([6]);
  expect(await positions({ p_search: "unanswerable" })).toEqual([3]);
  expect(await positions({ p_search: "question" })).toEqual([]);
  expect(await positions({ p_config: a, p_sort: "lowest_score" })).toEqual([1, 2, 5, 0, 6, 3, 4]);
  expect(await positions({ p_config: a, p_sort: "highest_score", p_offset: 2, p_limit: 2 })).toEqual([5, 2]);
  expect(await positions({ p_config: a, p_sort: "costliest", p_limit: 1 })).toEqual([4]);
  expect((await page({ p_filter: "failed", p_offset: 1 })).total).toBe(2);
  await expect(page({ p_filter: "best" })).rejects.toThrow("no such filter");

  const path = `/evaluation-sessions/${run.id}/export`;
  const exported = async (query) =>
    parse(await get(`${path}?${query}`), { columns: true, bom: true }).map(
      ({ configuration, sample }) => configuration + sample,
    );
  expect(await exported(`config_id=${a}&filter=failed`)).toEqual(["A2", "A3"]);
  expect(await exported("filter=disagreeing")).toEqual(["A3", "B3"]);
  expect(await exported(`config_id=${b}&search=%25+sure_`)).toEqual(["B7"]);
  expect(await exported(`config_id=${b}&filter=errored`)).toEqual([]);
  expect((await exported(`config_id=${a}&sort=lowest_score`)).join()).toBe("A2,A3,A6,A1,A7,A4,A5");

  const changed = (query) => get(`${path}?format=json&config_id=${b}&baseline=${a}${query}`);
  expect(await changed("")).toEqual([
    {
      sample: 2,
      repeat: 1,
      question: "q1",
      baseline_output: "A q1",
      output: "B q1",
      baseline_score: 0.2,
      score: 0.1,
      baseline_mean: 0.2,
      mean: 0.1,
      change: -0.1,
    },
  ]);
  expect((await changed("&changed=better")).map(({ sample }) => sample)).toEqual([3, 6]);
  for (const [query, status, words] of [
    ["filter=best", 400, "filter"],
    [`config_id=${randomUUID()}`, 404, "Configuration not found"],
    [`config_id=${b}&baseline=${randomUUID()}`, 404, "Baseline not found"],
    [`baseline=${a}`, 400, "config_id"],
    ["changed=worse", 400, "baseline"],
    [`config_id=${b}&baseline=${a}&filter=failed`, 400, "cannot be combined"],
  ])
    await expectRefusal(user.api("GET", `${path}?${query}`), status, words);
});

test("a client drives a session one sample at a time", async () => {
  const task = await createTask(user, { prompts: ["A {question}", "B {question}"], rows: [] });
  const { id, prompts } = await post("/evaluation-sessions", sessionRequest(task));
  const path = `/evaluation-sessions/${id}`;
  const chosenId = randomUUID();
  const first = await post(`${path}/add-sample-no-evaluate`, {
    id: chosenId,
    variable_values: { question: "one" },
  });
  const second = await post(`${path}/add-sample-no-evaluate`, { variable_values: { question: "typo" } });
  expect(first).toMatchObject({ id: chosenId, session_id: id, task_id: task.id });
  await callApi(user, "PUT", `/evaluation-samples/${second.id}`, { variable_values: { question: 2 } });

  const results = await post(`/evaluation-samples/${first.id}/run-evaluation`);
  expect(results).toMatchObject(
    prompts.map((prompt) => ({
      prompt_id: prompt.id,
      prompt: `${prompt.label} one`,
      actual_output: `echo: ${prompt.label} one`,
      kpi_results: { Quality: { score: 1, reason: "As expected.", passed: true } },
      imported: false,
    })),
  );
  expect(results[0].judge_costs.Quality).toBeGreaterThan(0);
  expect(await post(`/evaluation-samples/${first.id}/run-evaluation`)).toEqual(results);
  expect(generations()).toHaveLength(2);
  expect((await post("/evaluation-sessions/notify-session-complete", { session_id: id })).status).toBe(
    "pending",
  );

  await post(`/evaluation-samples/${second.id}/run-evaluation`);
  expect((await get(path)).status).toBe("completed");
  await expectRefusal(
    user.api("POST", `${path}/add-sample-and-evaluate`, { variable_values: { q: "x" } }),
    400,
    "question",
  );
  const third = await post(`${path}/add-sample-and-evaluate`, { variable_values: { question: "three" } });
  expect(third.results.map((result) => result.actual_output)).toEqual(["echo: A three", "echo: B three"]);
  expect((await finishedRun(user, id)).configs.map(({ scored }) => scored)).toEqual([3, 3]);
  expect(await get(`/evaluation-samples/by-task/${task.id}`)).toMatchObject(
    ["one", "2", "three"].map((question) => ({ variable_values: { question } })),
  );
  await expectRefusal(
    user.api("PUT", `/evaluation-samples/${first.id}`, { variable_values: { question: "x" } }),
    409,
    "has results",
  );

  const configs = await get(`/evaluation-configs/by-session/${id}`);
  expect(configs).toMatchObject(prompts.map((prompt) => ({ prompt_id: prompt.id, model: prompt.model })));
  expect(await get(`/evaluation-prompts/session/${id}`)).toEqual(prompts);
  const call = { config_id: configs[1].id, variable_values: { question: "new" } };
  expect(await post(`${path}/run-prompt`, call)).toMatchObject({ output: "echo: B new" });
  answer({ generate: () => ({ status: 400, error: { message: "Too odd." } }) });
  expect(await post(`${path}/run-prompt`, call)).toEqual({
    output: null,
    error: expect.stringContaining("Too odd."),
  });
  expect(await get(`/evaluation-results/by-session/${id}`)).toHaveLength(6);
});

test("a wait for a sample ends when its run pauses, and edits keep the waiting jobs right", async () => {
  const quota = { message: "No quota.", type: "insufficient_quota", code: "insufficient_quota" };
  answer({ generate: () => ({ status: 429, error: quota }) });
  const run = await startTask(user, await createTask(user, { rows: numberedRows(3) }));
  const path = `/evaluation-sessions/${run.id}`;
  await finishedRun(user, run.id);
  await until(
    async () => (await stack.sql("select 1 from public.leases where run_id = $1", [run.id])).length === 0,
  );

  const [first, second] = await samplesOf(run);
  await callApi(user, "DELETE", `/evaluation-samples/${first.id}`);
  await callApi(user, "PUT", `/evaluation-samples/${second.id}`, {
    variable_values: { question: "changed" },
  });
  answer();
  await post(`${path}/resume`);
  const resumed = await finishedRun(user, run.id);
  expect(resumed).toMatchObject({ status: "completed", total_calls: 4, finished_calls: 4 });
  expect(resumed.results.map(({ output }) => output)).toEqual(["echo: Answer: changed", "echo: Answer: q2"]);

  answer({ generate: () => ({ status: 429, error: quota }) });
  await expectRefusal(
    user.api("POST", `${path}/add-sample-and-evaluate`, { variable_values: { question: "x" } }),
    409,
    "quota",
  );
});

test("deleting keeps positions, counters and the summary right, and never touches live work", async () => {
  const gate = createGate();
  answer({
    generate: async () => void (await gate.opened),
    judge: (body) => verdict(judgedSection(body, "output").endsWith("q1") ? 0 : 1),
  });
  const run = await startTask(user, await createTask(user, { rows: numberedRows(4) }));
  const path = `/evaluation-sessions/${run.id}`;
  const doomed = `/evaluation-samples/${(await samplesOf(run))[1].id}`;
  await until(() => generations().length === 4);
  await expectRefusal(user.api("DELETE", doomed), 409, "in progress");
  await expectRefusal(user.api("PUT", path, { status: "archived" }), 409, "in progress");
  await post(`${path}/cancel`);
  await expectRefusal(user.api("DELETE", doomed), 409, "in flight");
  gate.open();
  await post(`${path}/resume`);
  expect((await finishedRun(user, run.id)).configs[0].mean).toBe(0.75);

  await callApi(user, "DELETE", doomed);
  const shorter = await finishedRun(user, run.id);
  expect(shorter).toMatchObject({ status: "completed", row_count: 3, total_calls: 6, finished_calls: 6 });
  expect(shorter.summary.configs[0]).toMatchObject({ mean: 1, scored: 3 });
  expect(
    (await samplesOf(run)).map(({ position, variable_values }) => `${position} ${variable_values.question}`),
  ).toEqual(["0 q0", "1 q2", "2 q3"]);

  await callApi(user, "DELETE", `/evaluation-results/${shorter.results[1].id}`);
  expect(await finishedRun(user, run.id)).toMatchObject({
    status: "pending",
    finished_calls: 4,
    configs: [{ scored: 2 }],
  });
  await post(`${path}/start`);
  expect(await finishedRun(user, run.id)).toMatchObject({ status: "completed", finished_calls: 6 });
  expect(generations().slice(4).map(lastMessage)).toEqual(["Answer: q2"]);
});

describe("a finished session", async () => {
  const hard = ['yes, "maybe"\nno', "绿茶 ☕", "=1+1", "00731"];
  const task = await createTask(user, {
    rows: hard.map((question) => ({ question, output: "mine" })),
    evaluators: CHECK,
  });
  const run = await runTask(user, task, { config: { repeats: 2 } });
  const path = `/evaluation-sessions/${run.id}`;
  const [own] = await get(`/evaluation-results/by-session/${run.id}`);

  test("takes imported results, which change no mean, counter or charge", async () => {
    const given = {
      actual_output: "elsewhere",
      kpi_results: { Echoes: { score: 0, reason: "No." } },
      llm_cost: 3,
    };
    const imported = await post("/evaluation-results", { sample_id: own.sample_id, ...given });
    expect(imported).toMatchObject({
      ...given,
      imported: true,
      config_id: own.config_id,
      session_id: run.id,
    });
    const changed = await callApi(user, "PUT", `/evaluation-results/${imported.id}`, { llm_latency: 12.4 });
    expect(changed).toMatchObject({ ...given, llm_latency: 12 });
    expect(
      (await get(`/evaluation-results/by-sample/${own.sample_id}`)).map((result) => result.imported),
    ).toEqual([false, false, true]);

    await post(`${path}/rescore`);
    const { configs, spent, finished_calls } = await finishedRun(user, run.id);
    expect({ configs, spent, finished_calls }).toEqual({
      configs: run.configs,
      spent: run.spent,
      finished_calls: 8,
    });
    const bad = (change) => user.api("POST", "/evaluation-results", { sample_id: own.sample_id, ...change });
    await expectRefusal(bad({ kpi_results: { Echoes: { score: 7 } } }), 400, "score");
    await expectRefusal(bad({ config_id: randomUUID() }), 404, "Config not found");
    await expectRefusal(bad({ id: own.id }), 409, "already exists");
    await callApi(user, "DELETE", `/evaluation-results/${imported.id}`);
    expect(await get(`/evaluation-results/by-sample/${own.sample_id}`)).toHaveLength(2);
  });

  test("lets only the comments of its own results change", async () => {
    const put = (change) => user.api("PUT", `/evaluation-results/${own.id}`, { ...own, ...change });
    await expectRefusal(put({ kpi_results: { Echoes: { score: 0.5 } }, comments: "x" }), 403, "kpi_results");
    await expectRefusal(put({ actual_output: "better" }), 403, "actual_output");
    const { body } = await put({ comments: "Look again." });
    expect(body).toEqual({
      ...own,
      comments: "Look again.",
      commented_by: user.id,
      updated_at: expect.not.stringMatching(own.updated_at.slice(0, 23)),
    });
  });

  test("exports one row for each result", async () => {
    const headers = { authorization: `Bearer ${user.token}` };
    const file = await fetch(`${stack.url}/functions/v1/api${path}/export?format=jsonl`, { headers });
    const lines = (await file.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines).toMatchObject(
      hard.flatMap((question, index) =>
        [1, 2].map((repeat) => ({
          sample: index + 1,
          repeat,
          question,
          "sample.output": "mine",
          output: `echo: Answer: ${question}`,
          "Echoes score": 1,
        })),
      ),
    );
    const data = parse(await get(`${path}/export?format=csv`), { columns: true, bom: true });
    expect(data.filter(({ repeat }) => repeat === "1").map(({ question }) => question)).toEqual([
      hard[0],
      hard[1],
      "'=1+1",
      "00731",
    ]);
  });

  test("is a 404 to everyone else, and in none of their lists", async () => {
    const values = { variable_values: { question: "x" } };
    const requests = [
      ["PUT", path, { name: "Mine" }],
      ["DELETE", path],
      ["GET", `${path}/export`],
      ["GET", `/evaluation-sessions/latest-by-task/${task.id}`],
      ["POST", `${path}/run-prompt`, { config_id: own.config_id, ...values }],
      ["POST", `${path}/add-sample-no-evaluate`, values],
      ["POST", `${path}/add-sample-and-evaluate`, values],
      ["POST", "/evaluation-sessions/notify-session-complete", { session_id: run.id }],
      ["GET", `/evaluation-prompts/session/${run.id}`],
      ["GET", `/evaluation-configs/by-session/${run.id}`],
      ["GET", `/evaluation-results/by-session/${run.id}`],
      ["GET", `/evaluation-results/by-sample/${own.sample_id}`],
      ["POST", "/evaluation-results", { sample_id: own.sample_id }],
      ["PUT", `/evaluation-results/${own.id}`, { comments: "x" }],
      ["DELETE", `/evaluation-results/${own.id}`],
      ["GET", `/evaluation-samples/by-task/${task.id}`],
      ["GET", `/evaluation-samples/by-session/${run.id}`],
      ["PUT", `/evaluation-samples/${own.sample_id}`, values],
      ["DELETE", `/evaluation-samples/${own.sample_id}`],
      ["POST", `/evaluation-samples/${own.sample_id}/run-evaluation`],
    ];
    for (const request of requests) await expectRefusal(stranger.api(...request), 404, " not found");
    for (const list of ["sessions", "results", "samples"]) {
      expect(await callApi(stranger, "GET", `/evaluation-${list}`)).toEqual([]);
    }
  });

  test("is listed, renamed, archived and deleted", async () => {
    const newer = await post("/evaluation-sessions", sessionRequest(task));
    const listed = await user.api("GET", `/evaluation-sessions?task_id=${task.id}&limit=1`);
    expect(listed.body).toEqual([newer]);
    expect(listed.headers.get("X-Total-Count")).toBe("2");
    expect(await get(`/evaluation-sessions?task_id=${task.id}&offset=50`)).toEqual([]);
    expect(await get(`/evaluation-sessions/latest-by-task/${task.id}`)).toEqual(newer);

    const put = (id, change) => callApi(user, "PUT", `/evaluation-sessions/${id}`, change);
    expect(await put(newer.id, { ...newer, name: "Renamed", status: "completed" })).toMatchObject({
      name: "Renamed",
      status: "created",
    });
    for (const [id, restored] of [
      [run.id, "completed"],
      [newer.id, "pending"],
    ]) {
      expect((await put(id, { status: "archived" })).status).toBe("archived");
      expect((await get(`/evaluation-sessions/${id}/summary`)).provisional).toBe(restored !== "completed");
      expect((await put(id, { description: "Kept." })).status).toBe("archived");
      expect((await put(id, { status: "completed" })).status).toBe(restored);
    }
    await callApi(user, "DELETE", path);
    await expectRefusal(
      user.api("GET", `/evaluation-results/by-session/${run.id}`),
      404,
      "Session not found",
    );
    expect(Object.keys((await get("/openapi.json")).paths)).toContain(
      "/api/evaluation-results/by-sample/{id}",
    );
  });
});

test("more than 1,000 results are all listed and exported", async () => {
  const rows = Array.from({ length: 260 }, () => ({ question: "same" }));
  const prompts = ["A", "B", "C", "D"].map((label) => `${label} {question}`);
  // Reuse fills the large run from the small one, which spares the test a thousand calls.
  await runTask(user, await createTask(user, { prompts, rows: rows.slice(0, 1) }));
  const run = await runTask(user, await createTask(user, { prompts, rows }), { config: { reuse: true } });

  const path = `/evaluation-results/by-session/${run.id}?limit=1000`;
  const first = await user.api("GET", path);
  expect(first.headers.get("X-Total-Count")).toBe("1040");
  expect(first.headers.get("Link")).toContain("offset=1000");
  const ids = [...first.body, ...(await get(`${path}&offset=1000`))].map(({ id }) => id);
  expect(new Set(ids).size).toBe(1040);
  const data = parse(await get(`/evaluation-sessions/${run.id}/export`), { columns: true, bom: true });
  expect(data.map(({ result_id }) => result_id)).toEqual(ids);
});
