import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createDataset, importFile, ticketsCsv } from "../support/datasets.ts";
import { isJudgeCall, lastMessage, verdict } from "../support/model-calls.ts";
import { callApi } from "../support/requests.ts";
import { createTask, startTask } from "../support/runs.ts";
import { onEach } from "./support/stacks.ts";
import { timeRun, untilEnded } from "./support/time-run.ts";
import { against, median, millisecondsOf } from "./support/timing.ts";
import { CHECK, orderTask, writtenRun } from "./support/written-run.ts";

const CALL_MS = 200;
const PAUSE_MS = 30;
const CALM_MS = 2500;
const AT_ONCE = "At once";

async function heavyJobs(stack) {
  const user = await stack.signUp();
  const dataset = await createDataset(user);
  const file = ticketsCsv(50_000);
  const run = await writtenRun(stack, user, 5000);
  const task = await orderTask(user, 400);
  const instant = await orderTask(user, 5000, {
    prompts: ["A", "B", "C", "D"].map((label) => `${AT_ONCE} ${label}: {question}`),
    evaluators: [CHECK],
  });
  await stack.sql("vacuum analyze");
  // As on a server that has been up for a while, the worker's code has run before.
  await timeRun(user, await orderTask(user, 20));
  return {
    "export of 20,000 results": async () => {
      const url = `${stack.url}/functions/v1/api/evaluation-sessions/${run.id}/export`;
      const response = await fetch(url, { headers: { authorization: `Bearer ${user.token}` } });
      assert.ok((await response.arrayBuffer()).byteLength > 20_000 * 256);
    },
    "run of 3,200 calls": async () => untilEnded(user, (await startTask(user, task)).id),
    "run of 20,000 results, on an instant provider": async () =>
      untilEnded(user, (await startTask(user, instant)).id),
    "import of 50,000 rows": async () =>
      assert.equal((await importFile(stack, user, dataset, file)).body.imported, 50_000),
    "copy of those rows": () => callApi(user, "POST", `/datasets/${dataset}/duplicate`),
  };
}

async function timesDuring(probes, work) {
  const state = { isBusy: true };
  const watching = Object.values(probes).map(async (probe) => {
    const times = [];
    for (; state.isBusy; await sleep(PAUSE_MS)) times.push(await millisecondsOf(probe));
    return times;
  });
  const seconds = (await millisecondsOf(work)) / 1000;
  state.isBusy = false;
  return { seconds, times: await Promise.all(watching) };
}

export default async function neighbours({ databases, report }) {
  await onEach(databases, async ({ stack, provider, database }) => {
    provider.script((body) => ({
      delayMs: lastMessage(body).startsWith(AT_ONCE) ? 0 : CALL_MS,
      ...(isJudgeCall(body) && verdict(1)),
    }));
    const user = await stack.signUp();
    for (let count = 0; count < 10; count++) await createTask(user);
    const { id } = await callApi(user, "POST", "/prompts/saved", {
      prompt_title: "Greeter",
      prompt_content: "Hello {name}",
    });
    const probes = {
      "task list": () => callApi(user, "GET", "/tasks"),
      "saved prompt": () => callApi(user, "POST", `/prompts/saved/${id}/run`, { name: "world" }),
    };
    const jobs = await heavyJobs(stack);
    const calmly = () => timesDuring(probes, () => sleep(CALM_MS));
    // Warms the code up.
    await calmly();

    for (const [job, work] of Object.entries(jobs)) {
      // Before each job, since the server gets faster as it is used.
      const calm = (await calmly()).times.map(median);
      const { seconds, times } = await timesDuring(probes, work);
      report({ what: `Another user's ${job} on ${database}`, value: seconds, unit: " s" });
      for (const [index, name] of Object.keys(probes).entries()) {
        report({ what: `  the ${name}, median`, ...against(median(times[index]), calm[index]), atMost: 3 });
        report({
          what: `  the ${name}, worst`,
          ...against(Math.max(...times[index]), calm[index]),
          atMost: 8,
        });
      }
    }
  });
}
