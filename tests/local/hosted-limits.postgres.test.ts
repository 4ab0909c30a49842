import { afterAll, expect, onTestFinished, test } from "vitest";
import { createDataset, importFile, ticketsCsv } from "../support/datasets.ts";
import { startHostedStack } from "../support/hosted/hosted-stack.ts";
import { ISOLATE_LIMITS } from "../support/hosted/isolate.ts";
import { rowsOf } from "../support/requests.ts";

// `npm run bench hosted` runs the largest jobs in this mode. These show that it would stop one.
const limits = { ...ISOLATE_LIMITS };
const stack = await startHostedStack({ limits });
afterAll(() => stack.stop());
const user = await stack.signUp();

test.each(["cpuSeconds", "megabytes"])("an isolate that passes its %s is killed", async (kind) => {
  onTestFinished(() => void Object.assign(limits, ISOLATE_LIMITS));
  expect((await user.api("GET", "/tasks")).status).toBe(200);
  limits[kind] = 0.01;
  await stack.isolates.at(-1).closed;
  expect((await user.api("GET", "/tasks")).status).toBe(546);
  expect(stack.isolates.at(-1).passed).toBe(kind);
});

test("no routine gets more than 8 s, and no answer more than 1,000 rows", async () => {
  await importFile(stack, user, await createDataset(user), ticketsCsv(1001));
  expect(await rowsOf(user.db.from("dataset_rows").select("id"))).toHaveLength(1000);
  // It has asked for 60 s.
  await stack.sql(`create or replace function run_summary(p_run uuid) returns jsonb language sql
    as $$ select to_jsonb(current_setting('statement_timeout')) $$`);
  expect(await rowsOf(user.db.rpc("run_summary", { p_run: user.id }))).toBe("8s");
});
