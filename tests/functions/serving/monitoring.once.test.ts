import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startMailbox } from "../../support/mailbox.ts";
import { judgedSection, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { useProduct } from "../../support/use-product.ts";

const mailbox = await startMailbox();
afterAll(() => mailbox.close());
const { stack, answer, judgings } = await useProduct({
  ...mailbox.env,
  ASSAY_ALLOW_PRIVATE_URLS: "loopback",
});
const user = await stack.signUp();

const GOOD = { name: "Good", type: "contains", options: { text: "Good" } };
const JUDGE = { name: "Kind", goal: "Is it kind?" };

/** Version 1 is live. */
async function newPrompt() {
  const { id } = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Reply",
    prompt_content: "Good {q}",
  });
  await callApi(user, "POST", "/prompts/saved", {
    id,
    prompt_title: "Reply",
    prompt_content: "Bad {q}",
    make_live: false,
  });
  const api = (method, rest, body?) => callApi(user, method, `/prompts/saved/${id}${rest}`, body);
  const callMany = (count, query = () => "") =>
    Promise.all(
      Array.from({ length: count }, (_, index) =>
        api("POST", `/run${query(index)}`, { q: `secret${index}` }),
      ),
    );
  const scored = async () =>
    (await api("GET", "/monitor")).versions.reduce((sum, version) => sum + version.scored, 0);
  return { id, api, callMany, scored };
}

test("a version that goes bad raises one alert, by mail and webhook, and its calls become samples with their corrections", async () => {
  const posted = [];
  const hook = createServer(async (request, response) =>
    response.end(String(posted.push(await json(request)))),
  );
  await once(hook.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => hook.close().closeAllConnections());
  const { id, api, callMany, scored } = await newPrompt();
  await api("PUT", "/monitor", {
    sample_rate: 1,
    kpis: [GOOD],
    webhook_url: `http://127.0.0.1:${hook.address().port}/`,
  });
  await callMany(60);
  await expect.poll(scored).toBe(60);
  await api("PUT", "", { live_version: 2 });
  const [bad] = await callMany(15);

  await expect
    .poll(() => posted)
    .toMatchObject([
      {
        saved_prompt_id: id,
        version: 2,
        recent_mean: 0,
        text: expect.stringContaining("Quality has fallen"),
      },
    ]);
  expect(mailbox.mailsTo(user.email)).toMatchObject([{ subject: "Quality has fallen: Reply" }]);
  await expect
    .poll(() => api("GET", "/monitor"))
    .toMatchObject({
      versions: [
        { version: 2, calls: 15, scored: 15, mean: 0 },
        { version: 1, calls: 60, mean: 1 },
      ],
      alerts: [{ version: 2, problem: null }],
    });

  await callApi(user, "POST", `/calls/${bad.call_id}/feedback`, { score: false, correction: "Sorry" });
  await callApi(user, "POST", `/calls/${bad.call_id}/feedback`, { comment: "Rude" });
  expect(await api("GET", "/calls?max_feedback=0.5&search=RUDE")).toMatchObject([
    { id: bad.call_id, feedback_score: 0, correction: "Sorry" },
  ]);
  const call_ids = (await api("GET", "/calls?version=2&max_score=0.5")).map((call) => call.id);
  const dataset = await callApi(user, "POST", "/datasets", { name: "Bad" });
  expect(await api("POST", "/calls/add-to-dataset", { call_ids, dataset_id: dataset.id })).toEqual({
    added: 15,
  });
  const samples = await callApi(user, "GET", `/datasets/${dataset.id}/samples?search=Sorry`);
  expect(samples.map(({ variable_values }) => variable_values)).toEqual([
    { q: "secret0", expected: "Sorry" },
  ]);
});

test("judging stops at the daily cap, and with keep_calls off nothing of a call's content is stored", async () => {
  answer({
    judge: (body) => ({
      ...verdict(1, judgedSection(body, "output")),
      usage: { prompt: 1000, completion: 500 },
    }),
  });
  const { id, api, callMany, scored } = await newPrompt();
  await api("PUT", "", { keep_calls: false });
  await api("PUT", "/monitor", { sample_rate: 1, kpis: [JUDGE], max_cost_per_day: 0.003 });
  const [{ call_id }] = await callMany(1);
  await expect.poll(scored).toBe(1);
  await callApi(user, "POST", `/calls/${call_id}/feedback`, {
    score: 1,
    comment: "secret",
    correction: "secret",
  });
  await callMany(30);
  const open = "select count(*)::int as n from leases where purpose = 'monitor'";
  await expect
    .poll(async () => (await scored()) === judgings().length && (await stack.sql(open))[0].n)
    .toBe(0);
  const { spent_today } = await api("GET", "/monitor");
  expect([judgings().length < 31, spent_today <= 0.003]).toEqual([true, true]);
  expect(
    await stack.sql("select sum(cost)::float as cost from usage_records where purpose = 'monitor'"),
  ).toEqual([{ cost: spent_today }]);
  const kept = await stack.sql(
    "select to_jsonb(c)::text || to_jsonb(m) as text from prompt_calls c join monitors m using (saved_prompt_id) where saved_prompt_id = $1",
    [id],
  );
  expect([kept.length, JSON.stringify(kept).includes("secret")]).toEqual([31, false]);
});

test("an experiment keeps a user on one version, counts them once, and its winner is promoted", async () => {
  const { api, callMany } = await newPrompt();
  const { id } = await api("POST", "/experiments", { versions: [1, 2], metric: "feedback" });
  const read = () => callApi(user, "GET", `/experiments/${id}`);
  const rate = (calls) =>
    Promise.all(
      calls.map(({ call_id, version }) =>
        callApi(user, "POST", `/calls/${call_id}/feedback`, { score: version - 1 }),
      ),
    );
  const busy = (await Promise.all([0, 1, 2, 3].map((name) => callMany(10, () => `?user=busy${name}`)))).map(
    (calls) => (expect(new Set(calls.map(({ version }) => version)).size).toBe(1), calls),
  );
  await rate(busy.flat());
  const { arms, winner } = await read();
  expect([arms[0].calls + arms[1].calls, arms[0].scored + arms[1].scored, winner]).toEqual([40, 4, null]);
  expect(await user.api("POST", `/experiments/${id}/stop`, { promote: true })).toMatchObject({ status: 409 });
  expect((await callMany(6, (index) => `?version=2&user=${index}`)).map(({ version }) => version)).toEqual(
    Array(6).fill(2),
  );

  await rate(await callMany(70, (index) => `?user=u${index}`));
  expect(await read()).toMatchObject({ status: "running", winner: 2, arms: [{ mean: 0 }, { mean: 1 }] });
  expect(await callApi(user, "POST", `/experiments/${id}/stop`, { promote: true })).toMatchObject({
    status: "stopped",
  });
  expect((await callMany(8)).map(({ version }) => version)).toEqual(Array(8).fill(2));

  await api("POST", "/experiments", { versions: [1, 2] });
  await api("PUT", "", { live_version: 1 });
  expect((await callMany(8)).map(({ version }) => version)).toEqual(Array(8).fill(1));
});

test("a failed call counts as 0 in an experiment, and with keep_calls off its reason is not kept", async () => {
  answer({ generate: () => ({ status: 400, error: { message: "Cannot read secret0." } }) });
  const { api, callMany } = await newPrompt();
  const { id } = await api("POST", "/experiments", { versions: [1, 2], metric: "feedback" });
  const fail = () => expect(callMany(1)).rejects.toThrow("secret0");
  await fail();
  await api("PUT", "", { keep_calls: false });
  await fail();
  expect((await api("GET", "/calls")).map(({ error }) => error)).toEqual(
    Array(2).fill("The call failed. Its reason is not kept, like its content."),
  );
  const { arms } = await callApi(user, "GET", `/experiments/${id}`);
  expect([arms[0].scored + arms[1].scored, arms[0].mean ?? arms[1].mean]).toEqual([2, 0]);
});

test("a judge that cannot be reached takes nothing of the day's cap", async () => {
  const { id, api, callMany } = await newPrompt();
  await api("PUT", "/monitor", { sample_rate: 1, kpis: [JUDGE], max_cost_per_day: 1 });
  await stack.sql(
    `update monitors set kpis = jsonb_build_array(kpis -> 0 || '{"provider": "anthropic", "model": "claude-haiku-4-5"}') where saved_prompt_id = $1`,
    [id],
  );
  await callMany(1);
  await expect
    .poll(() => api("GET", "/monitor"))
    .toMatchObject({ problem: expect.stringContaining("cannot be reached"), spent_today: 0 });
});

test("calls expire after their prompt's own period, and their sums stay", async () => {
  const { id, api, callMany } = await newPrompt();
  await callMany(2);
  await stack.sql(
    "insert into prompt_calls (workspace_id, saved_prompt_id, version, created_at) select workspace_id, id, 1, now() - interval '3 days' from saved_prompts where id = $1",
    [id],
  );
  const total = async () =>
    (await user.api("GET", `/prompts/saved/${id}/calls`)).headers.get("X-Total-Count");
  await stack.sql("select expire_old_records()");
  expect(await total()).toBe("3");
  await api("PUT", "", { retention_days: 2 });
  await stack.sql("select expire_old_records()");
  expect([await total(), (await api("GET", "/monitor")).versions[0].calls]).toEqual(["2", 3]);
  await api("DELETE", "");
  expect(await rowsOf(user.db.from("call_days").select().eq("saved_prompt_id", id))).toEqual([]);
});

test.each([
  ["PUT", "/monitor", { sample_rate: 1, kpis: [{ name: "Same", type: "exact" }] }, /no expected answer/],
  ["PUT", "/monitor", { sample_rate: 1, kpis: [{ ...JUDGE, goal: "Names {city}" }] }, /\{city\}/],
  ["PUT", "/monitor", { sample_rate: 1 }, /needs a KPI/],
  ["POST", "/experiments", { versions: [1, 3] }, /versions that this saved prompt has/],
  ["POST", "/experiments", { versions: [1, 2], metric: "Kind" }, /scores no \\"Kind\\"/],
])("%s %s refuses %j", async (method, path, body, message) => {
  await expect((await newPrompt()).api(method, path, body)).rejects.toThrow(message);
});
