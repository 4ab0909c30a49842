import { describe, expect, test } from "vitest";
import { adminCaller, recordUsage } from "../../support/admin.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";
import { apiCaller } from "../../support/user.ts";

const { stack, answer } = await useProduct();
const owner = await stack.signUp("owner@example.test");
const user = await stack.signUp("member@example.test");
const admin = { api: adminCaller(stack, owner.token) };

const read = (path) => callApi(admin, "GET", path);
const summaryOf = (someone) => callApi(someone, "GET", "/account/summary");
const clearLog = () => stack.sql("delete from public.activity");
const logged = async () => (await read("/api_call_logs")).map((action) => action.endpoint_path).reverse();

async function tryToStart(task) {
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  return user.api("POST", `/evaluation-sessions/${id}/start`);
}

describe("the activity log", () => {
  test("has each of a user's own writes, and none by a cascade, a trigger or the worker", async () => {
    const task = await createTask(user, { rows: [{ question: "a" }, { question: "b" }] });
    for (const name of ["H", "He", "Hel"])
      await rowsOf(user.db.from("variants").update({ name }).eq("task_id", task.id));
    const run = await runTask(user, task);
    await rowsOf(owner.db.from("tasks").delete().eq("id", task.id));
    await rowsOf(user.db.from("tasks").delete().eq("id", task.id));

    expect(await logged()).toEqual([
      "POST /rest/v1/tasks",
      "POST /rest/v1/variants",
      "POST /rest/v1/evaluators",
      "POST /rest/v1/dataset_rows",
      "PATCH /rest/v1/variants",
      "POST /evaluation-sessions",
      `POST /evaluation-sessions/${run.id}/start`,
      "DELETE /rest/v1/tasks",
    ]);
  });

  test("has a token's calls and an admin's commands, but not a function's writes again", async () => {
    const { bearer_token } = await callApi(user, "GET", "/api-keys/platform");
    await clearLog();
    await apiCaller(stack.url, bearer_token)("GET", "/account/summary?secret=1");
    await callApi(admin, "PUT", "/settings", {});
    await rowsOf(user.db.from("tasks").insert({ name: "Marked" }).setHeader("x-assay-function", "1"));
    expect(await logged()).toEqual(["GET /account/summary", "PUT /admin/settings"]);
  });

  test("is charted over 14 days with the empty ones, and read in pages", async () => {
    await clearLog();
    await stack.sql(
      `insert into public.activity (user_id, path, created_at)
      select id::uuid, 'GET /tasks', now() - ago * interval '1 day'
      from (values ($1, 40, 1), ($1, 9, 1200), ($1, 3, 2), ($2, 3, 1)) seed(id, ago, times), generate_series(1, times)`,
      [user.id, owner.id],
    );
    const days = await stack.sql(
      "select distinct private.day_of(created_at)::text as day from public.activity order by 1",
    );
    for (const [chart, counts] of [
      ["activity", [1200, 3]],
      ["unique_users", [1, 2]],
    ]) {
      const points = await read(`/${chart}_chart_data`);
      const offsets = points.map(({ date }) => (Date.parse(date) - Date.parse(points[0].date)) / 86_400_000);
      expect(offsets).toEqual([...Array(14).keys()]);
      expect(points.filter(({ count }) => count > 0)).toEqual([
        { date: days[1].day, count: counts[0] },
        { date: days[2].day, count: counts[1] },
      ]);
    }

    expect(await read("/api_call_logs")).toHaveLength(100);
    const first = await admin.api("GET", "/api_call_logs?limit=1000");
    expect(first.headers.get("X-Total-Count")).toBe("1204");
    expect(first.headers.get("Link")).toBe(
      '</functions/v1/admin/api_call_logs?limit=1000&offset=1000>; rel="next"',
    );
    const last = await admin.api("GET", "/api_call_logs?limit=1000&offset=1000");
    expect(last.headers.get("Link")).toBeNull();
    expect(new Set([...first.body, ...last.body].map(({ id }) => id)).size).toBe(1204);
    expect((await admin.api("GET", "/api_call_logs?limit=1001")).status).toBe(400);
  });
});

describe("an account", () => {
  test("shows this month's spend, with own keys apart; the admin sees all time", async () => {
    const spender = await stack.signUp("spender@example.test");
    for (const usage of [
      { cost: 0.1 },
      { cost: 0.2 },
      { cost: 4, daysAgo: 40 },
      { cost: 2, payer: "own", model: "gpt-6-sol" },
      { cost: null, payer: "own", model: "unlisted" },
      { cost: 9, payer: "simulated", model: "sandbox-small" },
    ]) {
      await recordUsage(stack, spender, usage);
    }

    expect(await summaryOf(spender)).toEqual({
      account_type: "user",
      package: "free",
      cost_limit: 5,
      next_package: "paid",
      next_cost_limit: 50,
      llm_cost_since_billing: 0.3,
      renews_on: expect.stringMatching(/-01$/),
      upgrade_request: null,
    });
    const { days, models, own_key_cost } = await callApi(spender, "GET", "/account/usage");
    expect(own_key_cost).toBe(2);
    expect(days.map(({ date }) => Number(date.slice(8)))).toEqual(days.map((_, index) => index + 1));
    expect(days.filter(({ calls }) => calls > 0)).toMatchObject([
      { calls: 5, platform_cost: 0.3, own_key_cost: 2 },
    ]);
    expect(models).toMatchObject([
      { model: "gpt-6-sol", payer: "own", cost: 2 },
      { model: "gpt-6-luna", calls: 2, input_tokens: 2000, output_tokens: 400, cost: 0.3 },
      { model: "sandbox-small", cost: 0, unpriced_calls: 0 },
      { model: "unlisted", unpriced_calls: 1 },
    ]);
    expect((await callApi(owner, "GET", "/account/usage")).models).toEqual([]);
    expect(await read("/user_stats_table?search=SPENDER")).toMatchObject([
      { user_email: spender.email, api_events: 0, llm_calls: 6, llm_platform_cost: 4.3, llm_total_cost: 6.3 },
    ]);
    expect(await read("/user_stats_table?search=%25")).toEqual([]);
  });

  test("is upgraded only when an admin approves", async () => {
    const ask = () => user.api("POST", "/account/upgrade");
    const decide = (id, decision) => admin.api("POST", `/upgrade-requests/${id}/${decision}`);
    await callApi(admin, "PUT", `/users/${user.id}/limits`, { package: "free", limit_override: 2 });
    await Promise.all([ask(), ask()]);
    const requests = await read("/upgrade-requests");
    expect(requests).toMatchObject([{ user_email: user.email, package: "paid" }]);

    await decide(requests[0].id, "decline");
    expect((await decide(requests[0].id, "approve")).status).toBe(409);
    expect(await summaryOf(user)).toMatchObject({
      package: "free",
      cost_limit: 2,
      upgrade_request: "declined",
    });

    await ask();
    await decide((await read("/upgrade-requests"))[0].id, "approve");
    expect(await summaryOf(user)).toMatchObject({ package: "paid", cost_limit: 50, next_package: null });
    expect((await ask()).status).toBe(409);
  });
});

describe("what an admin sets", () => {
  const model = { provider: "openai", id: "gpt-6-luna", name: "Luna" };
  const price = { input: 1, output: 2 };

  test("a user's limit, a package's limit and the cap each stop a run", async () => {
    const task = await createTask(user);
    const refusal = async () => (await tryToStart(task)).body.detail?.error;
    await callApi(admin, "PUT", `/users/${user.id}/limits`, { package: "free", limit_override: 0 });
    expect(await refusal()).toBe("account_limit_reached");
    await callApi(admin, "PUT", `/users/${user.id}/limits`, { package: "free", limit_override: null });
    await callApi(admin, "PUT", "/settings", { package_limits: { free: 0 } });
    expect(await refusal()).toBe("account_limit_reached");
    await callApi(admin, "PUT", "/settings", { package_limits: { free: 5 }, monthly_cap: 0 });
    expect(await refusal()).toBe("platform_cap_reached");
    await callApi(admin, "PUT", "/settings", { monthly_cap: 100 });
    expect((await finishedRun(user, (await tryToStart(task)).body.id)).status).toBe("completed");
  });

  test("the price whose day has come is charged, an entry with none cannot run, and a removed one takes the list's", async () => {
    const task = await createTask(user);
    const [listed] = await read("/models?search=gpt-6-luna");
    const prices = [
      { effective_from: "1970-01-01", input: 50, output: 50 },
      { effective_from: "2020-01-01", ...price },
      { effective_from: "2999-01-01", input: 70, output: 70 },
    ];
    await callApi(admin, "PUT", "/models", { ...listed, prices });
    expect(await read("/models?search=gpt-6-luna")).toMatchObject([{ ...listed, prices }]);
    answer({ generate: () => ({ content: "Soon.", usage: { prompt: 100, completion: 10 } }) });
    expect((await runTask(user, task)).results[0].cost).toBe(0.00012);

    await callApi(admin, "PUT", "/models", { ...listed, prices: [] });
    await expect(runTask(user, task)).rejects.toThrow("gpt-6-luna has no known price");
    await callApi(admin, "DELETE", "/models?provider=openai&id=gpt-6-luna");
    expect((await runTask(user, task)).results[0].cost).toBe(0.000015);
  });

  test.each([
    ["POST", "/invite", { email: "not an address" }, 400, "valid email"],
    ["POST", "/invite", { email: user.email }, 409, "already exists"],
    ["PUT", "/settings", { monthly_cap: -1 }, 400, "monthly_cap"],
    ["PUT", "/settings", { monthlyCap: 1 }, 400, "monthlyCap"],
    ["PUT", "/settings", { monthly_cap: 1, package_limits: { gold: 1 } }, 400, '"gold"'],
    ["PUT", `/users/${user.id}/limits`, { package: "gold", limit_override: null }, 400, '"gold"'],
    ["PUT", "/models", { ...model, prices: [price, price] }, 400, "same day"],
    [
      "PUT",
      "/models",
      { ...model, prices: [{ ...price, effective_from: "2030-02-30" }] },
      400,
      "effective_from",
    ],
    ["POST", "/models", { ...model, id: "gpt-6.1-sol", prices: [] }, 409, "in the catalogue already"],
    ["DELETE", "/models?provider=openai&id=null", undefined, 404, "Model not found"],
  ])(
    "%s %s with bad input (%#) is refused with its cause, and changes nothing",
    async (method, path, body, status, cause) => {
      const state = () => Promise.all([read("/settings"), read("/models"), summaryOf(user)]);
      const before = await state();
      expect(await admin.api(method, path, body)).toMatchObject({
        status,
        body: { detail: expect.stringContaining(cause) },
      });
      expect(await state()).toEqual(before);
    },
  );
});

test("a package with no higher limit is not an upgrade, and approving one lowers nothing", async () => {
  const user = await stack.signUp();
  const setLimit = (limit) =>
    stack.sql("update accounts set limit_override = $2 where user_id = $1", [user.id, limit]);
  const summary = () => callApi(user, "GET", "/account/summary");

  for (const limit of [50, 80]) {
    await setLimit(limit);
    expect(await summary()).toMatchObject({ next_package: null, next_cost_limit: null });
    expect((await user.api("POST", "/account/upgrade")).status).toBe(409);
  }
  await setLimit(49);
  expect(await callApi(user, "POST", "/account/upgrade")).toMatchObject({ next_cost_limit: 50 });
  await setLimit(80);
  const [{ id }] = await rowsOf(user.db.from("upgrade_requests").select("id"));
  await admin.api("POST", `/upgrade-requests/${id}/approve`);
  expect(await summary()).toMatchObject({ package: "paid", cost_limit: 80 });
});
