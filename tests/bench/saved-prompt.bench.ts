import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { callApi } from "../support/requests.ts";
import { until } from "../support/until.ts";
import { onEach } from "./support/stacks.ts";
import { against, median, mediansMs, millisecondsOf } from "./support/timing.ts";

const CALL_MS = 200;
const CALLERS = 100;
const TURNS = 40;
const ALONE = { pglite: 1.15, postgres: 1.08 };
const CROWDED = { pglite: 2, postgres: 1.3 };
const REQUEST = {
  model: "gpt-6-luna",
  reasoning_effort: "none",
  messages: [{ role: "user", content: "Hello world" }],
};

/** Not `fetch`, whose own work would take a fifth of the two cores from what is measured. */
async function post(url, token, body) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const [response] = await once(
    request(url, { method: "POST", headers }).end(JSON.stringify(body)),
    "response",
  );
  return response;
}

async function whole(posted) {
  const response = await posted;
  assert.equal(response.statusCode, 200, await text(response));
}

async function firstPiece(posted) {
  const response = await posted;
  await once(response, "data");
  response.destroy();
}

async function crowdMs(call) {
  const times = [];
  const caller = async () => {
    for (let turn = 0; turn < TURNS; turn++) times.push(await millisecondsOf(call));
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
  return median(times);
}

async function measurePage(stack, user, id, report) {
  const fillTo = async (count) => {
    await stack.sql(
      `insert into prompt_calls (workspace_id, saved_prompt_id, version, variable_values, output, cost, latency_ms, score, created_at)
       select workspace_id, id, 1, jsonb_build_object('name', n::text), md5(n::text), 0.0002, 200, n % 2, now() - n % 29 * interval '1 day' - n * interval '1 ms'
       from saved_prompts, generate_series(1, $2::int - (select count(*) from prompt_calls)) n where id = $1`,
      [id, count],
    );
    await stack.sql("vacuum analyze prompt_calls");
    const paths = ["", "/monitor", "/calls?limit=20"];
    const page = () => Promise.all(paths.map((path) => callApi(user, "GET", `/prompts/saved/${id}${path}`)));
    return (await mediansMs([page], 61))[0];
  };
  const small = await fillTo(2000);
  report({
    what: "  its page at 200,000 calls, against 2,000",
    ...against(await fillTo(200_000), small),
    atMost: 2,
  });
}

export default async function savedPrompt({ databases, report }) {
  const measure = async ({ stack, provider, database }) => {
    provider.script(() => ({ delayMs: CALL_MS, usage: { prompt: 1000, completion: 200 } }));
    const user = await stack.signUp();
    const { token } = await callApi(user, "POST", "/api-keys", { name: "Benchmark", scope: "run" });
    const { id } = await callApi(user, "POST", "/prompts/saved", {
      prompt_title: "Greeter",
      prompt_content: "Hello {name}",
    });
    const direct = (extra = {}) =>
      post(`${provider.url}/chat/completions`, provider.apiKey, { ...REQUEST, ...extra });
    const saved = (query = "") =>
      post(`${stack.url}/functions/v1/api/prompts/saved/${id}/run${query}`, token, { name: "world" });

    // Warms the code up.
    await crowdMs(() => whole(saved()));
    const crowded = against(await crowdMs(() => whole(saved())), await crowdMs(() => whole(direct())));
    const ledger = await stack.sql(
      "select count(*), sum(cost), (select cost from account_spend) as total from usage_records",
    );
    assert.deepEqual(ledger, [{ count: 2 * CALLERS * TURNS, sum: 1.6, total: 1.6 }]);
    report({
      what: `${CALLERS} callers of a saved prompt on ${database}`,
      ...crowded,
      atMost: CROWDED[database],
    });

    const kpis = [{ name: "Greets", type: "contains", options: { text: "Hello" } }];
    await callApi(user, "PUT", `/prompts/saved/${id}/monitor`, { sample_rate: 1, kpis });
    const alone = await mediansMs([() => whole(saved()), () => whole(direct())]);
    const scored = async () =>
      (await callApi(user, "GET", `/prompts/saved/${id}/monitor`)).versions[0].scored;
    await until(async () => (await scored()) === 31, "every call to be scored");
    report({
      what: "  one caller, with every call monitored",
      ...against(...alone),
      atMost: ALONE[database],
    });
    const first = await mediansMs([
      () => firstPiece(saved("?stream=true")),
      () => firstPiece(direct({ stream: true })),
    ]);
    report({ what: "  its first streamed token", ...against(...first), atMost: ALONE[database] });
    await measurePage(stack, user, id, report);
  };
  await onEach(databases, measure, { ASSAY_RATE_LIMIT: "100000" });
}
