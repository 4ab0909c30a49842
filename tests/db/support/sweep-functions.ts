import { isDeepStrictEqual } from "node:util";
import { type Call, callToSql, listCalls } from "./calls.ts";
import { withoutSchema } from "./catalogue.ts";
import { MEMBERSHIP_EDITORS, RESULT_EDITORS, RESULT_REMOVERS, USER_RECORDS } from "./declared.ts";
import { attemptWithAndWithoutOwner, findings, harmDone, mentionsAny } from "./harm.ts";
import { attemptAll, type Change } from "./probe.ts";
import { outsiders, type Scene } from "./scene.ts";

/** A statement keeps what each of its calls has planned, and the embedded database has little memory. */
const CALLS_A_STATEMENT = 400;

/** A function that the caller may not execute refuses whatever the arguments are, so one call of it is enough. */
async function withoutForbidden(scene: Scene, userId: string | null, calls: Call[]): Promise<Call[]> {
  const samples = [...new Map(calls.map((call) => [call.routine, call])).values()];
  const outcomes = await attemptAll(
    scene.stack,
    samples.map((call) => ({ userId, statement: callToSql(call) })),
  );
  const forbidden = samples
    .map(({ routine }) => routine)
    .filter(({ name }, index) =>
      outcomes[index].error?.message.startsWith(`permission denied for function ${withoutSchema(name)} `),
    );
  return calls.filter(({ routine }) => !forbidden.includes(routine));
}

export async function sweepCalls(scene: Scene): Promise<string[]> {
  const found = [];
  for (const { who, tenant } of outsiders(scene)) {
    const everyCall = listCalls(scene, tenant === scene.stranger ? [scene.owner, tenant] : [scene.owner]);
    const calls = await withoutForbidden(scene, tenant?.id ?? null, everyCall);
    const outcomes = [];
    for (let from = 0; from < calls.length; from += CALLS_A_STATEMENT) {
      const some = calls.slice(from, from + CALLS_A_STATEMENT);
      outcomes.push(...(await attemptWithAndWithoutOwner(scene, tenant, some.map(callToSql))));
    }
    for (const [index, { leaks, changes }] of outcomes.entries()) {
      const subject = `${calls[index].routine.name}: a call by ${who}`;
      const harm = harmDone(scene, tenant, changes);
      if (harm) found.push(`${subject} ${harm}`);
      if (leaks || mentionsAny(changes, [scene.owner.marker]))
        found.push(`${subject} leaks the owner's data`);
    }
  }
  return findings(found);
}

/** A function may change its caller's content, and clear a failure in order to retry it. */
function isOffLimits({ table, row, kind }: Change): boolean {
  if (table in USER_RECORDS) {
    return (
      kind !== "added" || Object.entries(USER_RECORDS[table]).some(([name, value]) => row[name] !== value)
    );
  }
  if (table === "public.results" || table === "public.scores") return kind === "added" || row.error === null;
  return table === "public.workspace_members" || !("workspace_id" in row);
}

/** An update shows as a row removed and a row added, which may differ only in the declared columns. */
function isDeclaredFor(name: string, change: Change, all: Change[]): boolean {
  if (change.table === "public.workspaces" || change.table === "public.workspace_members") {
    return MEMBERSHIP_EDITORS.includes(name);
  }
  if (change.table !== "public.results" && change.table !== "public.scores") return false;
  if (RESULT_REMOVERS.includes(name)) return change.kind === "removed";
  const isTwin = ({ kind, row }: Change) =>
    kind !== change.kind &&
    Object.keys(row).every(
      (column) => RESULT_EDITORS[name].includes(column) || isDeepStrictEqual(row[column], change.row[column]),
    );
  return name in RESULT_EDITORS && all.some(isTwin);
}

/** The tables that a call changed although no user may, whatever their role. */
export function tablesOffLimits(name: string, changes: Change[]): string[] {
  return changes
    .filter((change) => isOffLimits(change) && !isDeclaredFor(name, change, changes))
    .map(({ table }) => table);
}

/** A function that refuses even the owner's calls would have refused the stranger's for the wrong reason. */
export async function sweepOwnCalls(scene: Scene): Promise<string[]> {
  const calls = listCalls(scene, [scene.owner]);
  const outcomes = await attemptAll(
    scene.stack,
    calls.map((call) => ({ userId: scene.owner.id, statement: callToSql(call) })),
  );
  return findings(
    scene.routines.flatMap(({ name }) => {
      const own = outcomes.filter((_, index) => calls[index].routine.name === name);
      if (own.every(({ error }) => error)) {
        return `${name}: refuses all of the owner's calls (${own[0]?.error.message}); give it arguments in declared.ts`;
      }
      return own
        .flatMap(({ changes }) => tablesOffLimits(name, changes))
        .map((table) => `${name}: lets the owner change ${table}`);
    }),
  );
}
