import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { writeDataSql } from "../../cli/deploy/data-sql.ts";
import { ROOT } from "../../scripts/lib/files.mjs";
import { runTool } from "../../scripts/lib/tool.mjs";
import { runAssay } from "../support/command.ts";
import { bootFunction, checkFunctions, FUNCTIONS, withUnattendedRun } from "../support/lone-function.ts";
import { verdict } from "../support/model-calls.ts";
import { createPostgresDatabase } from "../support/postgres.ts";
import { createTask, numberedRows, runTask } from "../support/runs.ts";
import { useProduct } from "../support/use-product.ts";

const { stack, provider, answer } = await useProduct({});

describe("the official CLI", () => {
  let database, sql;

  function supabase(...args) {
    const { ok, stdout, stderr } = runTool(
      "supabase",
      [...args, `--remote=${database.url}?sslmode=disable`],
      {
        stdio: "pipe",
      },
    );
    if (!ok) throw new Error(stderr + stdout);
    return stdout;
  }

  beforeAll(async () => {
    database = await createPostgresDatabase();
    sql = postgres(database.url, { max: 1, onnotice: () => undefined });
    // This leaves what a new project has: the auth schema, the API roles and an empty public schema.
    await sql.unsafe(`drop schema public, private, supabase_migrations cascade; create schema public;
      grant usage on schema public to anon, authenticated, service_role`);
    supabase("db", "push", "--yes");
  });
  afterAll(async () => {
    await sql.end();
    await database.drop();
  });

  test("db push applies every migration, and db query brings the examples up to date", async () => {
    const applied = await sql`select version from supabase_migrations.schema_migrations order by 1`;
    const files = readdirSync(join(ROOT, "supabase", "migrations")).sort();
    expect(applied.map(({ version }) => version)).toEqual(files.map((file) => file.slice(0, 14)));
    supabase("db", "query", "--file", join(ROOT, "supabase", "seed.sql"), "--yes");
    await sql`update examples set name = 'Outdated'`;
    supabase("db", "query", "--file", join(ROOT, "supabase", "seed.sql"), "--yes");
    const names = "select name from examples order by position";
    expect([...(await sql.unsafe(names))]).toEqual(await stack.sql(names));
  });

  test("its advisors find no error, and the docs give a reason for each kind of warning", () => {
    const printed = supabase("db", "advisors", "--level=info", "--output-format=json");
    const { results } = JSON.parse(printed);
    expect(results).not.toHaveLength(0);
    expect(results.filter(({ level }) => level === "ERROR")).toEqual([]);
    const docs = readFileSync(join(ROOT, "docs", "deployment.md"), "utf8");
    expect(results.filter(({ level, name }) => level === "WARN" && !docs.includes(`\`${name}\``))).toEqual(
      [],
    );
  });

  test("a backup, as SQL, loads into the pushed database once", async () => {
    const user = await stack.signUp();
    await runTask(user, await createTask(user, { rows: [{ question: "It's $$ \\ :x 日本語" }] }));
    const [backup, file] = ["moved.assay", "moved.sql"].map((name) => join(stack.dataDir, name));
    const env = { DATABASE_URL: stack.databaseUrl };
    expect(await runAssay(["backup", backup, "--data", stack.dataDir], { env })).toMatchObject({ code: 0 });
    await writeDataSql(backup, file);

    await sql.file(file);
    const content = `select u.email, u.encrypted_password, i.provider, r.output, r.cost::text
      from auth.users u join auth.identities i on i.user_id = u.id, results r`;
    const moved = [...(await sql.unsafe(content))];
    expect(moved).toMatchObject([{ email: user.email, output: "echo: Answer: It's $$ \\ :x 日本語" }]);
    expect(moved).toEqual(await stack.sql(content));
    await expect(sql.file(file)).rejects.toThrow("already has accounts");
  });
});

test("the functions pass deno check", async () => {
  const { code, output } = await checkFunctions();
  expect(code, output).toBe(0);
});

describe.each(FUNCTIONS)("the %s function", (name) => {
  test("boots alone, and turns a stranger away", async () => {
    const { url, kill } = await bootFunction(name, stack);
    onTestFinished(kill);
    const response = await fetch(`${url}/${name === "worker" ? name : `${name}/users`}`, { method: "POST" });
    expect([response.status, await response.json()]).toEqual([401, { detail: expect.any(String) }]);
  });
});

test("a run finishes when every worker is killed at the end of its time", async () => {
  // 4 s stand for the hosted 75. Four at a time, the calls alone take longer than one worker may take jobs.
  const LIFE_SECONDS = 4;
  const settings = {
    OPENAI_API_KEY: provider.apiKey,
    OPENAI_BASE_URL: provider.url,
    ASSAY_CONCURRENCY: "4",
    ASSAY_WORKER_SECONDS: String(LIFE_SECONDS),
    ASSAY_CALL_TIMEOUT_SECONDS: "2",
    ASSAY_LEASE_SECONDS: "3",
  };
  answer({
    generate: () => ({ content: "Yes", delayMs: 500 }),
    judge: () => ({ ...verdict(1), delayMs: 500 }),
  });

  await withUnattendedRun(stack, settings, numberedRows(10), async (readRun) => {
    let killed = 0;
    while ((await readRun()).status === "in_progress") {
      const worker = await bootFunction("worker", stack, settings);
      await worker.wake();
      await sleep(LIFE_SECONDS * 1000);
      await worker.kill();
      killed += 1;
    }
    expect(killed).toBeGreaterThan(1);
    expect(await readRun()).toMatchObject({ status: "completed", finished_calls: 20, errors: 0 });
  });
});

test("an isolate makes a request's share of calls, and goes on only with its next request", async () => {
  const settings = {
    OPENAI_API_KEY: provider.apiKey,
    OPENAI_BASE_URL: provider.url,
    ASSAY_WORKER_MAX_CALLS: "5",
  };
  await withUnattendedRun(stack, settings, numberedRows(10), async () => {
    const worker = await bootFunction("worker", stack, settings);
    onTestFinished(worker.kill);
    await worker.wake();
    await worker.cpuSeconds();
    expect(provider.requests).toHaveLength(5);
    await worker.wake();
    await expect.poll(() => provider.requests).toHaveLength(10);
  });
});
