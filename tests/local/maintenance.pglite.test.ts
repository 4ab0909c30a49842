import { afterAll, beforeAll, expect, test } from "vitest";
import { type Stack, startStack } from "../support/stack.ts";

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack.stop());

async function tableFacts(name: string) {
  const [facts] = await stack.sql(
    `select reltuples as rows, pg_relation_size(oid) as bytes,
       exists (select from pg_stats where tablename = relname) as analysed
     from pg_class where relname = $1`,
    [name],
  );
  return facts;
}

test("a table that has grown is analysed, and one that has been emptied is vacuumed", async () => {
  await stack.sql("create table churn as select generate_series(1, 10000) as n");
  await expect.poll(() => tableFacts("churn")).toMatchObject({ rows: 10_000, analysed: true });

  await stack.sql("delete from churn");
  await expect.poll(() => tableFacts("churn")).toMatchObject({ bytes: 0 });
});

test("heavy writing is followed by a checkpoint", async () => {
  const [{ before }] = await stack.sql("select pg_current_wal_insert_lsn()::text as before");
  await stack.sql("create table heavy as select repeat('x', 1000) from generate_series(1, 20000)");

  await expect
    .poll(() => stack.sql("select redo_lsn > $1::pg_lsn as passed from pg_control_checkpoint()", [before]))
    .toEqual([{ passed: true }]);
});

test("the gateway answers while a query holds the database", async () => {
  const order: string[] = [];
  const query = stack.sql("select pg_sleep(5)").then(() => order.push("query"));
  for (let page = 0; page < 10; page++) await (await fetch(`${stack.url}/config.json`)).json();
  order.push("pages");
  await query;
  expect(order).toEqual(["pages", "query"]);
});
