import { isDeepStrictEqual } from "node:util";
import { callToSql, listCalls } from "./calls.ts";
import { withoutSchema } from "./catalogue.ts";
import { FOR_OWNERS, OWNERS_TABLES, REVIEWER_CHANGES, SECRETS } from "./declared.ts";
import { findings, mentionsAny } from "./harm.ts";
import { attemptAll, type Change } from "./probe.ts";
import { belongsTo, rowsOf, type Scene } from "./scene.ts";
import { changesAfter, inSchemaOf, sendCalls, sendWrites } from "./sweep-data-api.ts";
import { tablesOffLimits } from "./sweep-functions.ts";
import { attemptWrites, isDeclared, ownWrites } from "./sweep-tables.ts";
import { wasPermitted } from "./writes.ts";

// What each role may do inside its own team.

type Role = "owner" | "editor" | "reviewer";

const LOWER_ROLES = ["editor", "reviewer"] as const;
const ROLES = ["owner", ...LOWER_ROLES] as const;

function memberOf({ owner }: Scene, role: Role) {
  return role === "owner" ? owner : owner[role];
}

function secretsFrom(scene: Scene, role: Role): string[] {
  return SECRETS.filter(({ from }) => from.includes(role)).flatMap(({ table, column }) =>
    rowsOf(scene, table, scene.owner).map((row) => row[column]),
  );
}

function teamTablesIn(scene: Scene, changes: Change[]): string[] {
  return changes.filter((change) => belongsTo(change, scene.owner)).map(({ table }) => table);
}

function callProblems(scene: Scene, role: Role, name: string, answer: unknown, changes: Change[]): string[] {
  const isAboveRole = (table: string) =>
    role === "reviewer"
      ? !REVIEWER_CHANGES[name]?.includes(table)
      : role === "editor" && (OWNERS_TABLES.includes(table) || FOR_OWNERS.includes(name));
  const tables = [...teamTablesIn(scene, changes).filter(isAboveRole), ...tablesOffLimits(name, changes)];
  return findings([
    ...tables.map((table) => `${name}: lets the ${role} change ${table}`),
    mentionsAny(answer, secretsFrom(scene, role)) && `${name}: tells the ${role} a secret`,
  ]);
}

/** Every member reads the same rows of the team's, and none reads a secret. */
export async function sweepMemberReads(scene: Scene): Promise<string[]> {
  const found = [];
  const statements = scene.relations.map(({ name }) => `select * from ${name}`);
  const inSql = {};
  for (const role of ROLES) {
    const userId = memberOf(scene, role).id;
    inSql[role] = await attemptAll(
      scene.stack,
      statements.map((statement) => ({ userId, statement })),
    );
  }
  const ofTeam = (rows) =>
    (rows ?? [])
      .map(JSON.stringify)
      .filter((row) => row.includes(scene.owner.workspaceId))
      .sort();

  for (const [index, { name }] of scene.relations.entries()) {
    let ownersRows;
    for (const role of ROLES) {
      const { data } = await inSchemaOf(memberOf(scene, role).db, name).from(withoutSchema(name)).select();
      const answers = [inSql[role][index].answer, data];
      ownersRows ??= answers.map(ofTeam);
      if (!isDeepStrictEqual(answers.map(ofTeam), ownersRows))
        found.push(`${name}: the ${role} and the owner read different rows`);
      if (mentionsAny(answers, secretsFrom(scene, role))) found.push(`${name}: the ${role} reads a secret`);
    }
  }
  return findings(found);
}

/** An editor writes what an owner does, and a reviewer nothing. */
export async function sweepMemberWrites(scene: Scene): Promise<string[]> {
  const found = [];
  for (const role of LOWER_ROLES) {
    for (const { write, outcome } of await attemptWrites(scene, memberOf(scene, role).id, ownWrites(scene))) {
      // A reviewer is stopped at the statement's end, so one of our row triggers may refuse them first.
      const isRefused = role === "reviewer" && outcome.error?.code.startsWith("PT");
      const permitted = !isRefused && wasPermitted(write, outcome);
      if (permitted !== (role === "editor" && isDeclared(write)))
        found.push(
          `${write.relation.name}: ${write.command} by the ${role} is ${permitted ? "let through" : "refused"}`,
        );
    }
  }
  return findings(found);
}

export async function sweepMemberCalls(scene: Scene): Promise<string[]> {
  const calls = listCalls(scene, [scene.owner]);
  const found = [];
  for (const role of LOWER_ROLES) {
    const userId = memberOf(scene, role).id;
    const outcomes = await attemptAll(
      scene.stack,
      calls.map((call) => ({ userId, statement: callToSql(call) })),
    );
    for (const { name } of scene.routines) {
      const own = outcomes.filter((_, index) => calls[index].routine.name === name);
      found.push(
        ...own.flatMap(({ answer, error, changes }) =>
          callProblems(scene, role, name, [answer, error], changes),
        ),
      );
      // The scene's one invitation is the owner's.
      const isTheirs =
        role === "editor"
          ? !FOR_OWNERS.includes(name) && name !== "public.accept_invitation"
          : name in REVIEWER_CHANGES;
      if (isTheirs && own.every(({ error }) => error))
        found.push(`${name}: refuses the ${role} (${own[0].error.message})`);
    }
  }
  return findings(found);
}

export async function sweepApiMemberWrites(scene: Scene): Promise<string[]> {
  const found = [];
  for (const role of LOWER_ROLES) {
    const forbidden = ownWrites(scene).filter((write) => role === "reviewer" || !isDeclared(write));
    for (const [table, changes] of await sendWrites(scene, memberOf(scene, role).db, forbidden, scene.owner))
      found.push(changes.length > 0 && `${table}: the ${role} writes it`);
  }
  return findings(found);
}

/** The editor's calls commit and use the scene up. So they come last, and those that delete last of all. */
export async function sweepApiMemberCalls(scene: Scene): Promise<string[]> {
  const deletes = (name: string) => Number(/delete|discard/.test(name));
  const names = scene.routines.map(({ name }) => name).sort((a, b) => deletes(a) - deletes(b));
  const found = [];
  for (const role of LOWER_ROLES.toReversed()) {
    for (const name of names) {
      const answers = await sendCalls(scene, memberOf(scene, role).db, name);
      found.push(...callProblems(scene, role, name, answers, await changesAfter(scene, answers)));
    }
  }
  return findings(found);
}
