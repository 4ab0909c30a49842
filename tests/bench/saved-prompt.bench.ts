import assert from "node:assert/strict";
import { startProvider } from "../support/provider/server.ts";
import { callApi } from "../support/requests.ts";
import { startStack } from "../support/stack.ts";

const CALL_MS = 200;
const CALLERS = 50;
const TARGETS = { pglite: 1.4, postgres: 1.25 };

function post(url, token, body) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
}

async function whole(request) {
  const response = await request;
  assert.equal(response.status, 200, await response.text());
}

async function firstPiece(request) {
  const reader = (await request).body.getReader();
  await reader.read();
  await reader.cancel();
}

async function medianMs(call) {
  const times = [];
  for (let index = 0; index < 31; index++) {
    const startedAt = performance.now();
    await call();
    times.push(performance.now() - startedAt);
  }
  return times.sort((a, b) => a - b)[15];
}

export default async function savedPrompt({ databases, report }) {
  const provider = await startProvider();
  provider.script(() => ({ delayMs: CALL_MS, usage: { prompt: 1000, completion: 200 } }));
  const request = {
    model: "gpt-6-luna",
    reasoning_effort: "none",
    messages: [{ role: "user", content: "Hello world" }],
  };
  const direct = (extra = {}) =>
    post(`${provider.url}/chat/completions`, provider.apiKey, { ...request, ...extra });
  const directMs = await medianMs(() => whole(direct()));
  const directFirstMs = await medianMs(() => firstPiece(direct({ stream: true })));

  for (const database of databases) {
    const stack = await startStack({
      database,
      env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url },
    });
    try {
      const user = await stack.signUp();
      const { token } = await callApi(user, "POST", "/api-keys", { name: "Benchmark", scope: "run" });
      const { id } = await callApi(user, "POST", "/prompts/saved", {
        prompt_title: "Greeter",
        prompt_content: "Hello {name}",
      });
      const saved = (query = "") =>
        post(`${stack.url}/functions/v1/api/prompts/saved/${id}/run${query}`, token, { name: "world" });

      await Promise.all(
        Array.from({ length: CALLERS }, async () => {
          for (let turn = 0; turn < 4; turn++) await whole(saved());
        }),
      );
      const ledger = await stack.sql(
        "select count(*), sum(cost), (select cost from account_spend) as total from usage_records",
      );
      assert.deepEqual(ledger, [{ count: 200, sum: 0.04, total: 0.04 }]);

      const savedMs = await medianMs(() => whole(saved()));
      const detail = `${savedMs.toFixed(0)} ms against ${directMs.toFixed(0)} ms; ${CALLERS} callers at once had no error and an exact ledger`;
      report({
        what: `A saved prompt on ${database}`,
        value: savedMs / directMs,
        atMost: TARGETS[database],
        detail,
      });
      const firstMs = await medianMs(() => firstPiece(saved("?stream=true")));
      report({
        what: "  its first streamed token",
        value: firstMs / directFirstMs,
        atMost: TARGETS[database],
      });
    } finally {
      await stack.stop();
    }
  }
  await provider.close();
}
