import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { copyPackage } from "../support/package-copy.ts";
import { createTask, runTask } from "../support/runs.ts";
import { readDataFile, type Stack, startStack } from "../support/stack.ts";
import { causeOfFailure, childrenOf, createTable, launch, stillRunning } from "./fixtures.ts";

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack.stop());

test("the secrets are private to their owner, and never printed", async () => {
  for (const name of ["secrets.json", "control.json"]) {
    expect(statSync(join(stack.dataDir, name)).mode & 0o777).toBe(0o600);
  }
  const secrets = Object.values(await readDataFile(stack.dataDir, "secrets.json"));
  expect(secrets.filter((secret) => stack.output().includes(secret))).toEqual([]);
});

test("a busy port is named", async () => {
  const { port } = new URL(stack.url);
  expect(await causeOfFailure(launch(["--port", port]))).toContain(`Port ${port} is already in use`);
});

test("a data folder in use is refused, and its owner carries on", async () => {
  const cause = await causeOfFailure(launch(["--data", stack.dataDir]));
  expect(cause).toContain(`${stack.dataDir} is in use by another Assay (process ${stack.pid()})`);
  expect(await stack.sql("select 1 as one")).toEqual([{ one: 1 }]);
});

test.each(["SIGTERM", "SIGKILL"] as const)(
  "after %s, no child is left and nothing is lost",
  async (signal) => {
    const user = await stack.signUp();
    const children = childrenOf(stack.pid());
    expect(children).toHaveLength(3);

    await stack.restart({ signal });

    expect((await user.db.auth.getUser(user.token)).data.user?.id).toBe(user.id);
    await expect.poll(() => stillRunning(children)).toEqual([]);
  },
);

const processOf = ({ pid }, name) => childrenOf(pid()).find(({ command }) => command.endsWith(`${name}.js`));

test("each process is started again when it is killed, and every write is kept", async () => {
  await createTable(stack, "kept", "n int");
  for (let n = 0; n < 50; n++) await stack.service().from("kept").insert({ n }).throwOnError();
  const user = await stack.signUp();

  for (const name of ["database", "functions", "gateway"]) {
    process.kill(processOf(stack, name).pid, "SIGKILL");
    await expect
      .poll(() => stack.output())
      .toContain(`The ${name} process stopped unexpectedly (killed by SIGKILL). Starting it again.`);
    await expect.poll(() => user.api("GET", "/tasks")).toMatchObject({ status: 200 });
  }

  expect(await stack.sql("select count(*) from kept")).toEqual([{ count: 50 }]);
  expect(await runTask(user, await createTask(user))).toMatchObject({ status: "completed", errors: 0 });
});

test("a refused query is logged without its values", async () => {
  const user = await stack.signUp();
  await user.db.from("leases").insert({ model: "private-words" });
  await user.db.from("tasks").insert({ name: "", description: "private-words" });
  await user.db.from("tasks").select().eq("id", "private-words");
  await expect.poll(() => stack.output()).toContain("permission denied for table leases");
  expect(stack.output()).not.toContain("private-words");
});

test("a migration that fails is named and rolled back, and applied once it is mended", async ({
  onTestFinished,
}) => {
  const copy = await copyPackage();
  const upgraded = await startStack({ root: copy.root });
  onTestFinished(async () => {
    await upgraded.stop();
    await copy.remove();
  });
  const file = `supabase/migrations/${"9".repeat(14)}_later.sql`;

  await copy.write(file, "create table later (n int);\nselect no_such_function();\n");
  await expect(upgraded.restart()).rejects.toThrow(
    /code 1:\nUpgrading the database[^\n]*\nerror: Could not migrate the database: function no_such_function\(\) does not exist[^\n]*\n$/,
  );

  await copy.write(file, "create table later (n int);\n");
  await upgraded.restart();
  expect(await upgraded.sql("select count(*) from supabase_migrations.schema_migrations")).toEqual([
    { count: readdirSync(join(copy.root, "supabase/migrations")).length },
  ]);
});
