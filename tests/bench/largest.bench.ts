import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createDataset, importFile, ticketsCsv } from "../support/datasets.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { sessionRequest } from "../support/runs.ts";
import { onEach } from "./support/stacks.ts";
import { millisecondsOf } from "./support/timing.ts";
import { orderTask, WRITE_RESULTS } from "./support/written-run.ts";

const CONFIGS = 32;
const ROWS = 500_000 / CONFIGS;
const prompts = Array.from({ length: CONFIGS / 4 }, (_, index) => `${index}: {question}`);
const evaluators = [{ name: "Mentions it", type: "contains", options: { text: "order" } }];

/** Only PostgreSQL keeps hosted Supabase's time limit on a statement, so a step that passes it fails here. */
export default async function largest({ databases, report }) {
  await onEach(
    databases.filter((name) => name === "postgres"),
    async ({ stack }) => {
      const timed = async (what, work) =>
        report({ what, value: (await millisecondsOf(work)) / 1000, unit: " s", atMost: 60 });
      const user = await stack.signUp();
      const dataset = await createDataset(user);
      const file = ticketsCsv(100_000);
      await timed("Importing 100,000 rows", async () =>
        assert.equal((await importFile(stack, user, dataset, file)).body.imported, 100_000),
      );
      await timed("Copying them", () => rowsOf(user.db.rpc("duplicate_dataset", { p_dataset: dataset })));

      const task = await orderTask(user, ROWS, { prompts, evaluators });
      const request = sessionRequest(task, { config: { temperatures: [0, 0.3, 0.6, 0.9] } });
      const { id } = await callApi(user, "POST", "/evaluation-sessions", request);
      // Scores that all differ are the most work for the sums of pairs.
      await stack.sql(WRITE_RESULTS.replace("(r.position + c.position) % 11 / 10.0", "random()"), [id]);
      await stack.sql("vacuum analyze");
      await stack.sql(
        "update runs set status = 'in_progress', started_by = $2, queued_rows = row_count where id = $1",
        [id, user.id],
      );
      await timed(`Completing a run of ${CONFIGS} configurations and 500,000 results`, async () => {
        while ((await rowsOf(user.db.from("runs").select("status").eq("id", id)))[0].status === "in_progress")
          await sleep(200);
      });
      await timed("Reading its verdict", async () => {
        const { configs } = await callApi(user, "GET", `/evaluation-sessions/${id}/summary`);
        assert.deepEqual(
          configs.map(({ scored }) => scored),
          Array(CONFIGS).fill(ROWS),
        );
      });
    },
  );
}
