import { expect, test } from "vitest";
import { agentLines, agentReply, agentTask, linesOf } from "../../support/agent.ts";
import { crash } from "../../support/ordeal.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, finishedRun, startTask } from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const ROWS = 12;
const { stack, provider, answer } = await useProduct({ ASSAY_LEASE_SECONDS: "2", ASSAY_CONCURRENCY: "4" });

test("kill -9 in mid-conversation leaves every transcript whole and once, an exact ledger, and the cap unbroken", async () => {
  answer({ generate: (body) => ({ ...agentReply(body), delayMs: 30 }) });
  const user = await stack.signUp();
  const { id } = await startTask(user, await createTask(user, agentTask(ROWS)), {
    config: { max_cost: 0.002 },
  });
  const handedIn = new Map();
  for (const calls of [7, 18]) {
    await until(async () => provider.requests.length >= calls || (await resumeIfPaused()), `call ${calls}`);
    const stored = await stack.sql(
      "select row_position, jsonb_array_length(progress -> 'steps') as steps from jobs where progress is not null",
    );
    const from = provider.requests.length;
    await crash(stack);
    for (const { row_position, steps } of stored) handedIn.set([row_position, from], steps);
  }
  while ((await finishedRun(user, id)).status === "paused") await resumeIfPaused();

  async function resumeIfPaused() {
    const { status, spent, config } = await callApi(user, "GET", `/evaluation-sessions/${id}`);
    expect(spent).toBeLessThanOrEqual(config.max_cost);
    if (status === "paused")
      await callApi(user, "POST", `/evaluation-sessions/${id}/resume`, { max_cost: config.max_cost * 2 });
    return false;
  }

  await resumeIfPaused();
  const results = await callApi(user, "GET", `/evaluation-results/by-session/${id}`);
  expect(results.map(({ transcript }) => linesOf(transcript))).toEqual(
    [...Array(ROWS).keys()].map(agentLines),
  );
  expect(handedIn.size).toBeGreaterThan(0);
  for (const [[row, from], steps] of handedIn) {
    const later = provider.requests
      .slice(from)
      .filter(({ body }) => body?.messages[0].content === `first ${row}`);
    expect(
      later.filter(({ body }) => body.messages.length <= steps),
      "A stored step was repeated",
    ).toEqual([]);
  }
  const [ledger] = await stack.sql(
    `select count(*) filter (where not estimated)::int as stored, count(*) filter (where estimated)::int as lost,
       sum(cost) filter (where not estimated) = (select sum(cost) from results) as as_stored,
       sum(cost) = (select spent from runs) as as_run from usage_records`,
  );
  expect(ledger).toMatchObject({ stored: 4 * ROWS, as_stored: true, as_run: true });
  expect(provider.requests.length - ledger.stored).toBeLessThanOrEqual(ledger.lost);
});
