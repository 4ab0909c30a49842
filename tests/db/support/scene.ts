import type { SupabaseClient } from "@supabase/supabase-js";
import { afterAll, beforeAll } from "vitest";
import { startProvider } from "../../support/provider/server.ts";
import { type Stack, startStack, type User } from "../../support/stack.ts";
import { createTestClient } from "../../support/user.ts";
import { listCallableRoutines, listRelations, type Relation, type Routine } from "./catalogue.ts";
import { createTeamTenant, createTenant, replyToTenants, type Team, type Tenant } from "./populate.ts";
import { installProbe, type Row, runScript, type StoredRow, takeBaseline } from "./probe.ts";

/** A team and a lone user, each with rows in every table. The sweep guards the team's from the stranger. */
export interface Tenants {
  stack: Stack;
  owner: Team;
  stranger: Tenant;
  /** Has only signed up. */
  newcomer: User;
}

/** The schema and its rows as they are now. */
export interface Scene extends Tenants {
  /** The tables, views and functions to sweep. */
  relations: Relation[];
  routines: Routine[];
  /** Every table, swept or not. */
  tables: Relation[];
  rows: StoredRow[];
  /** Grants know only who is signed in, so a sweep of other grants needs one outsider who is and one who is not. */
  isAboutGrants?: boolean;
}

/** Filled in before the file's first test. */
export function useTenants(): Tenants {
  const tenants = {} as Tenants;
  let provider;
  beforeAll(async () => {
    provider = await startProvider();
    provider.script(replyToTenants);
    tenants.stack = await startStack({
      env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url },
    });
    [tenants.owner, tenants.stranger] = await Promise.all([
      createTeamTenant(tenants.stack),
      createTenant(tenants.stack),
    ]);
    tenants.newcomer = await tenants.stack.signUp();
    // Shuts the worker out, since whatever it did from here on would look like a change made by the sweep.
    await tenants.stack.sql("revoke execute on all functions in schema public from service_role");
    await installProbe(tenants.stack);
  });
  afterAll(async () => {
    await tenants.stack?.stop();
    await provider?.close();
  });
  return tenants;
}

export async function survey(tenants: Tenants): Promise<Scene> {
  const relations = await listRelations(tenants.stack);
  const tables = relations.filter((relation) => !relation.isView);
  const routines = await listCallableRoutines(tenants.stack);
  return { ...tenants, relations, routines, tables, rows: await takeBaseline(tenants.stack) };
}

/** As some hosts do by default. Row-level security is then the only guard. */
export async function grantEveryTable(stack: Stack): Promise<void> {
  const names = (await listRelations(stack)).map((relation) => relation.name);
  await runScript(
    stack,
    `grant select, insert, update, delete on ${names.join(", ")} to anon, authenticated`,
  );
}

/** The column that says whose a row is, and what it holds in this user's rows. */
export function ownership(table: string, columns: string[], tenant: Tenant): [string, string] | undefined {
  if (table === "public.workspaces") return ["id", tenant.workspaceId];
  if (columns.includes("workspace_id")) return ["workspace_id", tenant.workspaceId];
  return columns.includes("user_id") ? ["user_id", tenant.id] : undefined;
}

export function belongsTo({ table, row }: StoredRow, tenant: Tenant | null): boolean {
  const owned = tenant && ownership(table, Object.keys(row), tenant);
  return owned ? row[owned[0]] === owned[1] : false;
}

export function rowsOf(scene: Scene, table: string, tenant: Tenant): Row[] {
  return scene.rows
    .filter((stored) => stored.table === table && belongsTo(stored, tenant))
    .map(({ row }) => row);
}

/** One of the user's rows or, from a shared table, any row. */
export function sampleRow(scene: Scene, table: string, tenant: Tenant): Row | undefined {
  return rowsOf(scene, table, tenant)[0] ?? scene.rows.find((stored) => stored.table === table)?.row;
}

/** A user's UUIDs, by the table that they identify a row of. */
export function idsOf(scene: Scene, tenant: Tenant): Map<string, string[]> {
  const identified = scene.tables.filter(({ columns }) =>
    columns.some((c) => c.name === "id" && c.type === "uuid"),
  );
  const ids = identified.map(({ name }) => [name, rowsOf(scene, name, tenant).map((row) => row.id)]);
  return new Map([["auth.users", [tenant.id]], ...ids]);
}

export function allIdsOf(scene: Scene, tenant: Tenant): string[] {
  return [...idsOf(scene, tenant).values()].flat();
}

export interface Outsider {
  who: string;
  /** Null for someone who is not signed in. */
  tenant: Tenant | null;
  client: SupabaseClient;
}

/** Those who must be kept from the owner's rows. */
export function outsiders({ owner, stranger, stack, isAboutGrants }: Scene): Outsider[] {
  const former = { who: "a former member", tenant: owner.former, client: owner.former.db };
  return [
    { who: "another user", tenant: stranger, client: stranger.db },
    ...(isAboutGrants ? [] : [former]),
    { who: "an anonymous caller", tenant: null, client: stack.anonymous() },
  ];
}

/** The same, and someone who offers a share link's token as a sign-in. SQL would know them as anonymous. */
export function apiOutsiders(scene: Scene): Outsider[] {
  if (scene.isAboutGrants) return outsiders(scene);
  const { token } = sampleRow(scene, "public.run_shares", scene.owner);
  const client = createTestClient(scene.stack.url, scene.stack.publishableKey, {
    Authorization: `Bearer ${token}`,
  });
  return [...outsiders(scene), { who: "a share link", tenant: null, client }];
}
