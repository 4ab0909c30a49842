import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { createTask, finishedRun, numberedRows, runTask } from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack } = await useProduct();
const user = await stack.signUp();

test("a large run is summed without the ledger's lock, and again if it changes meanwhile", async () => {
  const { id } = await runTask(user, await createTask(user, { rows: numberedRows(2) }));
  const sql = postgres(stack.databaseUrl, { max: 1 });
  onTestFinished(() => sql.end());
  await sql.begin(async (held) => {
    // The summary has its snapshot of the scores by the time it waits for this table.
    await held`lock table pair_verdicts`;
    await stack.sql(
      "update runs set status = 'in_progress', summary = null, total_calls = 100000 where id = $1",
      [id],
    );
    const waiting =
      "select from pg_stat_activity where datname = current_database() and wait_event = 'relation' and query ~ 'summary_part'";
    await until(async () => (await stack.sql(waiting)).length > 0, "the worker to ask for the summary");
    await held`select private.lock_ledger()`;
    await held`update results set score = 0 where run_id = ${id}`;
    await held`update runs set errors = 1 where id = ${id}`;
  });
  expect(await finishedRun(user, id)).toMatchObject({
    status: "completed",
    summary: { configs: [{ mean: 0 }] },
  });
});
