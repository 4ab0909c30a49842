import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { type Stack, startStack } from "../support/stack.ts";
import { runScript } from "./support/probe.ts";
import { findBreaches, SCHEMA_RULES } from "./support/schema-rules.ts";

const TABLE = "create table planted.breach (id uuid);";

const BREACHES: Record<keyof typeof SCHEMA_RULES, string> = {
  "every table has row-level security": TABLE,
  "every view runs as its caller": "create view planted.breach as select name from public.tasks",
  "no function is open to PUBLIC or anonymous callers":
    "create function planted.breach() returns int return 1",
  "every definer function has an empty search path":
    "create function planted.breach() returns int security definer return 1",
  "no table is granted to anonymous callers": `${TABLE} grant select on planted.breach to public`,
  "no API role has a privilege that ignores row-level security": `${TABLE} grant truncate on planted.breach to authenticated`,
  "nothing rests on a column grant": `${TABLE} grant update (id) on planted.breach to authenticated`,
  "a foreign key between workspace tables includes workspace_id":
    "create table planted.breach (workspace_id uuid, task_id uuid references public.tasks)",
  "every foreign key is indexed":
    "create table planted.breach (id uuid, task_id uuid references public.tasks, unique (id, task_id))",
  "every workspace_id is required and leads an index":
    "create table planted.breach (workspace_id uuid not null)",
};

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

describe.each(Object.keys(SCHEMA_RULES))("%s", (rule) => {
  test("holds", async () => {
    expect(await findBreaches(stack, rule)).toEqual([]);
  });

  test("is reported when broken", async () => {
    await runScript(stack, `create schema planted; ${BREACHES[rule]}`);
    onTestFinished(() => runScript(stack, "drop schema planted cascade"));
    expect(await findBreaches(stack, rule)).toContain("planted.breach");
  });
});
