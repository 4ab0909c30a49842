import { afterAll, beforeAll, expect, test } from "vitest";
import { type Stack, startStack } from "../support/stack.ts";
import { createFunction, createTable } from "./fixtures.ts";

let stack: Stack;

beforeAll(async () => {
  stack = await startStack({ env: { TZ: "Asia/Kolkata" } });
});
afterAll(() => stack.stop());

test("a table that no migration granted stays closed, whatever its policies", async () => {
  await createTable(stack, "closed", "id int");
  await stack.sql("alter table closed enable row level security");
  await stack.sql("create policy everyone on closed using (true)");
  await stack.restart();

  const user = await stack.signUp();
  for (const db of [user.db, stack.anonymous()]) {
    expect((await db.from("closed").select()).error?.code).toBe("42501");
  }
});

test("a statement with too many values leaves the database working", async () => {
  await createTable(stack, "wide", "a int, b int, c int, d int, e int");
  const db = stack.service();
  await db.from("wide").insert({ a: -1 });

  const rows = Array.from({ length: 6_600 }, (_, a) => ({ a, b: 1, c: 2, d: 3, e: 4 }));
  const { error } = await db.from("wide").insert(rows);

  // A PostgreSQL server takes twice as many.
  const refused = stack.database === "pglite";
  expect(error?.message).toEqual(refused ? expect.stringContaining("32767 values at most") : undefined);
  expect((await db.from("wide").select("a").eq("a", -1)).data).toEqual([{ a: -1 }]);
  expect(await stack.sql("select count(*) from wide")).toEqual([{ count: refused ? 1 : 6_601 }]);
});

test("a value out of bounds is a 400 with its code, as from PostgREST", async () => {
  const { db } = await stack.signUp();
  expect(await db.from("tasks").insert({ name: "x".repeat(201) })).toMatchObject({
    status: 400,
    error: { code: "23514", message: expect.stringMatching(/^new row for relation "tasks" violates/) },
  });
});

test("text in a filter matches only that text", async () => {
  const names = [
    "1.5",
    "1.50",
    "1e3",
    "1000",
    "null",
    "true",
    "unknown",
    "a",
    " a ",
    '"a"',
    "{a}",
    "a,b",
    "a\\b",
    "$1",
    "é\n+",
  ];
  await createTable(stack, "named", "name text, flag boolean default true");
  const table = () => stack.service().from("named");
  await table().insert(names.map((name) => ({ name })));

  for (const name of names) {
    expect((await table().select("name").eq("name", name).eq("flag", true)).data).toEqual([{ name }]);
  }
  const listed = ["1.50", "null", "a,b", "a\\b"];
  expect((await table().select("name").in("name", listed)).data).toEqual(listed.map((name) => ({ name })));
  expect((await table().delete().eq("name", "1.50").select("name")).data).toEqual([{ name: "1.50" }]);
});

test("an answer stops at 1,000 rows, as on hosted Supabase", async () => {
  await createTable(stack, "many", "n int");
  await stack.sql("insert into many select generate_series(1, 1200)");
  await createFunction(stack, "many_rows()", "setof many", "select * from many");

  const { data, count } = await stack.service().from("many").select("n", { count: "exact" });
  expect([data.length, count]).toEqual([1_000, 1_200]);
  expect((await stack.service().rpc("many_rows")).data).toHaveLength(1_000);
});

test("timestamps are ISO 8601 in UTC, and numerics are numbers", async () => {
  await createTable(stack, "formats", "at timestamptz, cost numeric(20, 10)");
  const rows = [
    { at: "2030-01-02T03:04:05.678901+00:00", cost: 1.5 },
    { at: "2030-01-02T03:04:05+00:00", cost: 0.0000001 },
  ];
  expect((await stack.service().from("formats").insert(rows).select()).data).toEqual(rows);
});

test.each([[[1, "two", { three: 3 }]], [[]], [{ text: '{"a":1}', list: ["1.50"] }]])(
  "the jsonb argument %j arrives as it was sent",
  async (value) => {
    await stack.sql("drop function if exists echo");
    await createFunction(stack, "echo(value jsonb)", "jsonb", "select jsonb_build_object('value', value)");
    expect((await stack.service().rpc("echo", { value })).data).toEqual({ value });
  },
);

test("20,000 rows load through one jsonb argument", async () => {
  await createTable(stack, "bulk", "n int, note text");
  await createFunction(
    stack,
    "load(items jsonb)",
    "void",
    "insert into bulk select * from jsonb_to_recordset(items) as item (n int, note text)",
  );
  const items = Array.from({ length: 20_000 }, (_, n) => ({ n, note: `row ${n}` }));
  expect((await stack.service().rpc("load", { items })).error).toBeNull();
  expect(await stack.sql("select count(distinct note) from bulk")).toEqual([{ count: 20_000 }]);
});
