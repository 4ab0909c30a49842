import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { evaluatorSchema } from "../../supabase/functions/_shared/domain/evaluators/evaluator.ts";
import { LIMITS } from "../../supabase/functions/_shared/domain/limits.ts";
import { effectiveFormat } from "../../supabase/functions/_shared/domain/prompts/effective-format.ts";
import {
  DEFAULT_PARAMETERS,
  RESPONSE_FORMATS,
  variantTitle,
} from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { type Stack, startStack } from "../support/stack.ts";
import { BOUNDS, passesChecks } from "./support/bounds.ts";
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

describe("the database and the domain agree on", () => {
  async function addTask() {
    const user = await stack.signUp();
    const { data } = await user.db.from("tasks").insert({ name: "Task" }).select().single().throwOnError();
    return { db: user.db, task: data };
  }
  const saveVariant = async (db, task, changes = {}) => {
    const p_changes = { provider: "openai", model: "m", ...changes };
    return (await db.rpc("save_variant", { p_task: task.id, p_changes }).throwOnError()).data;
  };

  test.each(BOUNDS)("the limit %s in %s", async (limit, column, value) => {
    expect(await passesChecks(stack, column, value, [LIMITS[limit], LIMITS[limit] + 1])).toEqual([
      true,
      false,
    ]);
  });

  test("a new variant's parameters, and its name from A to Z", async () => {
    const { db, task } = await addTask();
    for (const position of [0, 1, 25]) {
      const { name, parameters } = await saveVariant(db, task, { position });
      expect({ name, parameters }).toEqual({ name: variantTitle(position), parameters: DEFAULT_PARAMETERS });
    }
  });

  test("an evaluator's defaults, whether it is inserted or comes in a task's list", async () => {
    const { db, task } = await addTask();
    const defaults = evaluatorSchema.parse({ name: "Good" });
    const inserted = db.from("evaluators").insert({ task_id: task.id, name: "Good" }).select();
    expect((await inserted.throwOnError()).data).toMatchObject([defaults]);
    await stack.sql(`select private.replace_evaluators(t, '[{"name": "Good"}]') from tasks t where id = $1`, [
      task.id,
    ]);
    expect((await db.from("evaluators").select().eq("task_id", task.id)).data).toMatchObject([defaults]);
  });

  test("the format and the parameters that a variant runs with", async () => {
    const { db, task } = await addTask();
    const formats = (kinds, schema) =>
      kinds.flatMap((response_format) =>
        ["", schema].map((response_schema) => ({ response_format, response_schema })),
      );
    const variants = formats([null, ...RESPONSE_FORMATS], "the variant's");
    const parameters = { maxTokens: DEFAULT_PARAMETERS.maxTokens };
    for (const format of formats(RESPONSE_FORMATS, "the task's")) {
      await db.from("tasks").update(format).eq("id", task.id).throwOnError();
      const rows = await stack.sql(
        "select private.current_prompt(v) as prompt from jsonb_populate_recordset(null::variants, $1::text::jsonb) v",
        [JSON.stringify(variants.map((variant) => ({ ...variant, task_id: task.id, parameters })))],
      );
      expect(rows.map(({ prompt }) => prompt)).toMatchObject(
        variants.map((variant) => ({ ...effectiveFormat(variant, format), parameters: DEFAULT_PARAMETERS })),
      );
    }
  });
});
