import type { Stack } from "../../support/stack.ts";

export interface Relation {
  /** With its schema. */
  name: string;
  isView: boolean;
  /** The columns that a statement can set. */
  columns: Array<{ name: string; type: string }>;
  primaryKey: string[];
}

export interface Routine {
  isDefiner: boolean;
  name: string;
  parameters: Array<{ name: string; type: string }>;
}

/** Every schema but Postgres's, Supabase's and the sweep's own, so that a new one is covered too. */
const OUR_SCHEMAS = `(
  select oid from pg_namespace where nspname !~ '^pg_'
    and nspname not in ('information_schema', 'auth', 'storage', 'extensions', 'supabase_migrations', 'sweep'))`;

export const OUR_RELATIONS = `(
  select *, relnamespace::regnamespace || '.' || relname as name, relkind in ('v', 'm') as is_view
  from pg_class where relkind in ('r', 'p', 'f', 'v', 'm') and relnamespace in ${OUR_SCHEMAS})`;

export const OUR_ROUTINES = `(
  select *, pronamespace::regnamespace || '.' || proname as name from pg_proc where pronamespace in ${OUR_SCHEMAS})`;

export async function listRelations(stack: Stack): Promise<Relation[]> {
  return stack.sql(`
    select name, is_view as "isView",
      (select jsonb_agg(jsonb_build_object('name', attname, 'type', atttypid::regtype) order by attnum)
        from pg_attribute
        where attrelid = r.oid and attnum > 0 and not attisdropped and attgenerated = '' and attidentity = ''
      ) as columns,
      (select coalesce(jsonb_agg(attname), '[]') from pg_constraint, pg_attribute
        where conrelid = r.oid and contype = 'p' and attrelid = r.oid and attnum = any (conkey)
      ) as "primaryKey"
    from ${OUR_RELATIONS} r order by name`);
}

/** The functions that a signed-in or an anonymous caller may call. */
export async function listCallableRoutines(stack: Stack): Promise<Routine[]> {
  return stack.sql(`
    select name, prosecdef as "isDefiner",
      (select coalesce(jsonb_agg(jsonb_build_object(
          'name', coalesce(proargnames[n], n::text), 'type', type::regtype) order by n), '[]')
        from unnest(coalesce(proallargtypes, proargtypes::oid[])) with ordinality parameter(type, n)
        where coalesce(proargmodes[n], 'i') in ('i', 'b', 'v')
      ) as parameters
    from ${OUR_ROUTINES} r
    where prorettype <> 'trigger'::regtype
      and (has_function_privilege('authenticated', oid, 'execute') or has_function_privilege('anon', oid, 'execute'))
    order by name`);
}

export function withoutSchema(name: string): string {
  return name.slice(name.indexOf(".") + 1);
}
