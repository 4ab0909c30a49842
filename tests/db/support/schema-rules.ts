import type { Stack } from "../../support/stack.ts";
import { OUR_RELATIONS, OUR_ROUTINES } from "./catalogue.ts";

const API_ROLES = "unnest('{anon,authenticated}'::text[]) api(role)";
const FOREIGN_KEYS = `${OUR_RELATIONS} r join pg_constraint k on k.conrelid = r.oid and k.contype = 'f'`;

function workspaceColumn(table: string): string {
  return `(select attnum from pg_attribute where attrelid = ${table} and attname = 'workspace_id')`;
}

/** Each query selects the names of whatever breaks its rule. */
export const SCHEMA_RULES = {
  "every table has row-level security": `
    select name from ${OUR_RELATIONS} r where not is_view and not relrowsecurity`,

  "every view runs as its caller": `
    select name from ${OUR_RELATIONS} r where is_view and not exists (
      select from pg_options_to_table(reloptions) where option_name = 'security_invoker' and option_value in ('true', 'on'))`,

  // What is granted to PUBLIC is granted to anon.
  "no function is open to PUBLIC or anonymous callers": `
    select name from ${OUR_ROUTINES} r where has_function_privilege('anon', oid, 'execute')`,

  "every definer function has an empty search path": `
    select name from ${OUR_ROUTINES} r where prosecdef and not coalesce('search_path=""' = any (proconfig), false)`,

  "no table is granted to anonymous callers": `
    select name from ${OUR_RELATIONS} r where has_table_privilege('anon', oid, 'select, insert, update, delete')`,

  "no API role has a privilege that ignores row-level security": `
    select name from ${OUR_RELATIONS} r, ${API_ROLES} where has_table_privilege(role, oid, 'truncate, references, trigger')`,

  "nothing rests on a column grant": `
    select name from ${OUR_RELATIONS} r join pg_attribute on attrelid = r.oid where attacl is not null`,

  "a foreign key between workspace tables includes workspace_id": `
    select name from ${FOREIGN_KEYS},
      lateral (select ${workspaceColumn("conrelid")} as child, ${workspaceColumn("confrelid")} as parent) workspace
    where child is not null and parent is not null and (child, parent) not in (select * from unnest(conkey, confkey))`,

  "every foreign key is indexed": `
    select name from ${FOREIGN_KEYS} where not exists (
      select from pg_index where indrelid = conrelid and indpred is null
        and (indkey::smallint[])[0:cardinality(conkey) - 1] @> conkey)`,

  "every workspace_id is required and leads an index": `
    select name from ${OUR_RELATIONS} r join pg_attribute on attrelid = r.oid and attname = 'workspace_id'
    where not is_view and not (attnotnull and exists (
      select from pg_index where indrelid = r.oid and indpred is null and indkey[0] = attnum))`,
};

export async function findBreaches(stack: Stack, rule: string): Promise<string[]> {
  const rows = await stack.sql(`select distinct name from (${SCHEMA_RULES[rule]}) breaches order by name`);
  return rows.map((row) => row.name);
}
