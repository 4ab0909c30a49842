import { type Routine, withoutSchema } from "./catalogue.ts";
import { SAMPLE_ARGUMENTS } from "./declared.ts";
import type { Tenant } from "./populate.ts";
import { literal, type Row } from "./probe.ts";
import { allIdsOf, idsOf, type Scene } from "./scene.ts";

export interface Call {
  routine: Routine;
  args: Row;
}

const PLACEHOLDER = /<(\w+)>/;
const ANY_ID = "<any>";
const PLAIN_VALUES = {
  text: "text",
  boolean: true,
  integer: 1,
  bigint: 1,
  numeric: 1,
  "double precision": 1,
};

/** `p_task` and `p_task_id` take the ids of `tasks`. A name that fits no table takes every id. */
function argumentFor({ name, type }: Routine["parameters"][number], tables: string[]): unknown {
  const table = `${name.replace(/^p_|_ids?$|s$/g, "")}s`;
  const id = tables.includes(table) ? `<${table}>` : ANY_ID;
  if (type === "uuid") return id;
  if (type === "uuid[]") return [id];
  if (type !== "jsonb" && type !== "json") return PLAIN_VALUES[type] ?? null;
  const keys = ["id", ...tables.map((each) => each.replace(/s$/, "_id"))];
  return Object.fromEntries(keys.map((key) => [key, ANY_ID]));
}

function everyFilling(template: string, ids: Record<string, string[]>): string[] {
  const [placeholder, table] = template.match(PLACEHOLDER) ?? [];
  if (!placeholder) return [template];
  return ids[table].flatMap((id) => everyFilling(template.replaceAll(placeholder, id), ids));
}

/** Calls of every callable function, with every mix of these users' ids. */
export function listCalls(scene: Scene, tenants: Tenant[]): Call[] {
  const ids = { any: tenants.flatMap((tenant) => allIdsOf(scene, tenant)) };
  for (const [table, own] of tenants.flatMap((tenant) => [...idsOf(scene, tenant)])) {
    (ids[withoutSchema(table)] ??= []).push(...own);
  }
  // A second name for the same ids, so that a call can take two different ones.
  ids.other_runs = ids.runs;
  ids.other_results = ids.results;
  ids.colleague = [scene.owner.colleague.id];
  ids.personal_workspace = [scene.owner.personalId];
  ids.invitation_token = [scene.owner.email];
  return scene.routines.flatMap((routine) => {
    const fromSignature = routine.parameters.map((parameter) => [
      parameter.name,
      argumentFor(parameter, Object.keys(ids)),
    ]);
    const templates = SAMPLE_ARGUMENTS[routine.name] ?? [Object.fromEntries(fromSignature)];
    return templates
      .flatMap((template) => everyFilling(JSON.stringify(template), ids))
      .map((args) => ({ routine, args: JSON.parse(args) }));
  });
}

export function callToSql({ routine: { name, parameters }, args }: Call): string {
  if (parameters.length === 0) return `select ${name}()`;
  const values = parameters.map((parameter) => `"${parameter.name}"`);
  const types = parameters.map((parameter) => `"${parameter.name}" ${parameter.type}`);
  return `select ${name}(${values}) from jsonb_to_record(${literal(JSON.stringify(args))}) as args(${types})`;
}
