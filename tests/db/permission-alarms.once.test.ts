import { describe, expect, onTestFinished, test } from "vitest";
import { runScript } from "./support/probe.ts";
import { type Scene, survey, useTenants } from "./support/scene.ts";
import { sweepApiCalls, sweepApiOwnWrites, sweepApiReads, sweepApiWrites } from "./support/sweep-data-api.ts";
import { sweepCalls, sweepOwnCalls } from "./support/sweep-functions.ts";
import {
  sweepApiMemberCalls,
  sweepApiMemberWrites,
  sweepMemberCalls,
  sweepMemberReads,
  sweepMemberWrites,
} from "./support/sweep-members.ts";
import { findUnfilledTables, sweepOwnWrites, sweepReads, sweepWrites } from "./support/sweep-tables.ts";

// The permission sweep must be able to fail: each test plants a hole and expects to hear of it.

const tenants = useTenants();

/** Narrows the sweep to what was planted, once the catalogue has found it. */
async function plant(kind: "table" | "view" | "function", script: string): Promise<Scene> {
  await runScript(tenants.stack, script);
  onTestFinished(() => runScript(tenants.stack, `drop ${kind} public.planted cascade`));
  const scene = await survey(tenants);
  const isPlanted = ({ name }) => name === "public.planted";
  return {
    ...scene,
    relations: scene.relations.filter(isPlanted),
    routines: scene.routines.filter(isPlanted),
  };
}

/** A sound table with a row for each user, and then the hole. */
function plantTable(hole: string): Promise<Scene> {
  return plant(
    "table",
    `create table public.planted (id uuid primary key default gen_random_uuid(), workspace_id uuid not null, note text);
    insert into public.planted (workspace_id, note) select workspace_id, name from public.tasks;
    call private.open_to_members('public.planted', '{select}');
    grant insert, update, delete on public.planted to authenticated;
    ${hole}`,
  );
}

function plantFunction(signature: string, body: string): Promise<Scene> {
  return plant(
    "function",
    `create function public.planted${signature} language sql security definer as $$ ${body} $$;
    call private.allow_only('public.planted', 'authenticated')`,
  );
}

function reports(words: string) {
  return expect.arrayContaining([expect.stringMatching(`^public\\.planted: .*${words}`)]);
}

const IS_MEMBER = "(workspace_id = any (array(select private.my_workspaces())))";
const POLICY = "create policy hole on public.planted";

describe("a new table", () => {
  test("raises no alarm when it is sound", async () => {
    const scene = await plantTable("");
    for (const sweep of [
      findUnfilledTables,
      sweepReads,
      sweepWrites,
      sweepOwnWrites,
      sweepApiReads,
      sweepApiWrites,
      sweepMemberReads,
      sweepMemberWrites,
    ]) {
      expect(await sweep(scene)).toEqual([]);
    }
  });

  test.each(["delete from public.planted", "alter table public.planted rename workspace_id to team"])(
    "is reported when no row is known to be a user's: %s",
    async (hole) => {
      expect(findUnfilledTables(await plantTable(hole))).toEqual(reports("no row of each user"));
    },
  );

  test.each([
    ["another user", `${POLICY} for select using (true)`],
    [
      "an anonymous caller",
      `grant select on public.planted to anon; ${POLICY} for select to anon using (true)`,
    ],
  ])("is reported when %s can read it", async (who, hole) => {
    const scene = await plantTable(hole);
    expect(await sweepReads(scene)).toEqual(reports(`${who} reads it`));
    expect(await sweepApiReads(scene)).toEqual(reports(`${who} reads it`));
  });

  test.each([
    ["insert", "with check (true)"],
    ["update", "using (true)"],
    ["update", `using ${IS_MEMBER} with check (true)`],
    ["update", `using (true) with check ${IS_MEMBER}`],
    ["delete", "using (true)"],
  ])("is reported when its %s policy is %s", async (command, clause) => {
    const scene = await plantTable(`${POLICY} for ${command} ${clause}`);
    expect(await sweepWrites(scene)).toEqual(reports(`${command} by another user changes rows`));
  });

  test("is reported when only a foreign key stops a delete that its policy allows", async () => {
    const scene = await plantTable(`
      ${POLICY} for delete using (true);
      create table sweep.child as select id from public.planted;
      alter table sweep.child add foreign key (id) references public.planted`);
    expect(await sweepWrites(scene)).toEqual(reports("delete by a new user is let through"));
  });

  test("is reported when it has no row-level security", async () => {
    const scene = await plantTable("alter table public.planted disable row level security");
    expect(await sweepApiWrites(scene)).toEqual(reports("another user changes rows"));
  });

  test("is reported when a row can be attached to another workspace's parent", async () => {
    const scene = await plantTable(`
      alter table public.planted add task_id uuid references public.tasks;
      update public.planted p set task_id = t.id from public.tasks t where t.workspace_id = p.workspace_id;
      ${POLICY} for insert with check ${IS_MEMBER}`);
    expect(await sweepWrites(scene)).toEqual(reports("points their row"));
    expect(await sweepApiWrites(scene)).toEqual(reports("points their row"));
  });

  test("is reported when its owner can write it and that is not declared", async () => {
    const scene = await plantTable(`${POLICY} for update using ${IS_MEMBER}`);
    expect(await sweepOwnWrites(scene)).toEqual(reports("update by the owner is let through"));
    expect(await sweepApiOwnWrites(scene)).toEqual(reports("the owner writes it"));
    expect(await sweepMemberWrites(scene)).toEqual(reports("update by the reviewer is let through"));
    expect(await sweepApiMemberWrites(scene)).toEqual(reports("the reviewer writes it"));
  });

  test("is reported when it shows members a secret", async () => {
    const scene = await plantTable(
      "insert into public.planted (workspace_id, note) select workspace_id, token from public.invitations",
    );
    expect(await sweepMemberReads(scene)).toEqual(reports("the editor reads a secret"));
  });
});

describe("a new view that runs as its owner", () => {
  const plantView = (query: string, privilege: string) =>
    plant(
      "view",
      `create view public.planted as ${query}; grant ${privilege} on public.planted to authenticated`,
    );

  test("is reported when it shows rows", async () => {
    const scene = await plantView("select name from public.tasks", "select");
    expect(await sweepReads(scene)).toEqual(reports("another user reads it"));
    expect(await sweepApiReads(scene)).toEqual(reports("another user reads it"));
  });

  test("is reported when it shows only a count", async () => {
    const scene = await plantView("select count(*) from public.scores", "select");
    expect(await sweepReads(scene)).toEqual(reports("another user reads it"));
  });

  test("is reported when it can be written", async () => {
    const scene = await plantView("select reason from public.scores", "update");
    expect(await sweepWrites(scene)).toEqual(reports("changes rows of public.scores"));
  });
});

describe("a new function that trusts its caller", () => {
  test.each([
    [
      "only a number",
      "(p_run uuid) returns float",
      "select avg(score) from public.scores where run_id = p_run",
    ],
    [
      "by an id in JSON",
      "(p jsonb) returns text",
      "select name from public.tasks where id = (p ->> 'task_id')::uuid",
    ],
    [
      "by a list of ids",
      "(p_tasks uuid[]) returns setof text",
      "select name from public.tasks where id = any (p_tasks)",
    ],
    [
      "into the caller's own rows",
      "(p_task uuid) returns void",
      "insert into public.datasets (name) select name from public.tasks where id = p_task",
    ],
  ])("is reported when it leaks %s", async (_, signature, body) => {
    expect(await sweepCalls(await plantFunction(signature, body))).toEqual(reports("leaks the owner's data"));
  });

  test.each([
    ["leaks the owner's data", "select name from public.tasks where id = p_task"],
    [
      "changes rows of public.tasks",
      "update public.tasks set name = name where id = p_task returning 'done'",
    ],
  ])("is reported in SQL and through the Data API when it %s", async (harm, body) => {
    const scene = await plantFunction("(p_task uuid) returns text", body);
    expect(await sweepCalls(scene)).toEqual(reports(harm));
    expect(await sweepApiCalls(scene)).toEqual(reports(harm));
  });

  test.each([
    ["public.accounts", "update public.accounts set plan_id = 'paid' where user_id = auth.uid()"],
    ["public.scores", `update public.scores set score = 1 where ${IS_MEMBER}`],
  ])("is reported when it lets users change their own %s", async (table, body) => {
    expect(await sweepOwnCalls(await plantFunction("() returns void", body))).toEqual(
      reports(`change ${table}`),
    );
  });

  test.each([
    [
      "lets the reviewer change public.grades",
      `update public.grades set passed = passed where ${IS_MEMBER} returning ''`,
    ],
    [
      "lets the editor change public.invitations",
      `update public.invitations set role = role where ${IS_MEMBER} returning ''`,
    ],
    ["tells the editor a secret", `select encrypted_key from public.provider_connections where ${IS_MEMBER}`],
  ])("is reported when it ignores the role, and %s", async (harm, body) => {
    const scene = await plantFunction("() returns text", body);
    expect(await sweepMemberCalls(scene)).toEqual(reports(harm));
    expect(await sweepApiMemberCalls(scene)).toEqual(reports(harm));
  });

  test("is reported when it serves whoever once graded", async () => {
    const scene = await plantFunction(
      "() returns text",
      "select kpi from public.grades where graded_by = auth.uid()",
    );
    expect(await sweepCalls(scene)).toEqual(reports("a former member leaks"));
  });

  test("is reported when the sweep cannot get past its first line", async () => {
    const scene = await plantFunction("(p_key text) returns uuid", "select p_key::uuid");
    expect(await sweepOwnCalls(scene)).toEqual(reports("refuses all of the owner's calls"));
  });
});
