import type { Stack } from "../../support/stack.ts";
import { OUR_RELATIONS } from "./catalogue.ts";

export type Row = Record<string, unknown>;

export interface StoredRow {
  table: string;
  row: Row;
}

/** An update shows as one row removed and one added, even if it changed no value. */
export interface Change extends StoredRow {
  kind: "added" | "removed";
}

export interface Attempt {
  /** Null is an anonymous caller. */
  userId: string | null;
  statement: string;
}

export interface Outcome {
  /** The rows of a select, as text. */
  answer?: string[];
  error?: { code: string; message: string };
  changes: Change[];
}

const PROBE = `
  create schema sweep;
  create table sweep.baseline (relation text, content jsonb, version text);

  create function sweep.tables() returns oid[] language sql as $$
    select array_agg(oid) from ${OUR_RELATIONS} r where not is_view
  $$;

  create function sweep.stored_rows(tables oid[]) returns setof sweep.baseline language plpgsql as $$
  begin
    return query execute (
      select string_agg(format('select %L::text, to_jsonb(t), xmin::text from %s t', name, oid::regclass), ' union all ')
      from ${OUR_RELATIONS} r where oid = any (tables));
  end $$;

  create function sweep.changes(tables oid[]) returns jsonb language plpgsql as $$
  begin
    if cardinality(tables) = 0 then return '[]'; end if;
    return (
      with present as materialized (select * from sweep.stored_rows(tables)),
      former as materialized (select * from sweep.baseline where relation = any (array(select name from ${OUR_RELATIONS} r where oid = any (tables))))
      select coalesce(jsonb_agg(jsonb_build_object('kind', kind, 'table', relation, 'row', content)), '[]') from (
        select 'added' as kind, * from (table present except all table former) added
        union all
        select 'removed', * from (table former except all table present) removed) changed);
  end $$;

  -- The server's own count of the rows written so far tells which tables are worth comparing.
  create function sweep.write_counts(tables oid[]) returns bigint[] language plpgsql as $$
  begin
    return array(
      select pg_stat_get_xact_tuples_inserted(t) + pg_stat_get_xact_tuples_updated(t) + pg_stat_get_xact_tuples_deleted(t)
      from unnest(tables) t);
  end $$;

  create function sweep.attempt("userId" text, statement text, tables oid[]) returns jsonb language plpgsql as $$
  declare
    caller constant text := case when "userId" is null then 'anon' else 'authenticated' end;
    counts constant bigint[] := sweep.write_counts(tables);
    answer jsonb;
    outcome jsonb;
    detail text;
  begin
    perform set_config('request.jwt.claim.sub', coalesce("userId", ''), true),
      set_config('request.jwt.claims', jsonb_build_object('sub', "userId", 'role', caller)::text, true),
      set_config('role', caller, true);
    begin
      if statement like 'select %' then
        execute format('select coalesce(jsonb_agg(r::text order by r::text), ''[]'') from (%s) r', statement) into answer;
      else
        execute statement;
      end if;
    exception when others then
      get stacked diagnostics detail = pg_exception_detail;
      outcome := jsonb_build_object('changes', '[]'::jsonb,
        'error', jsonb_build_object('code', sqlstate, 'message', concat_ws(' ', sqlerrm, detail)));
    end;
    reset role;
    outcome := coalesce(outcome, jsonb_build_object(
      'answer', answer, 'changes', sweep.changes(array(
        select t from unnest(tables, counts, sweep.write_counts(tables)) c(t, before, after) where before <> after))));
    raise sqlstate 'UNDO0';
  exception when sqlstate 'UNDO0' then
    return outcome;
  end $$;

  create function sweep.attempt_all(attempts jsonb, setup text) returns jsonb language plpgsql as $$
  declare
    tables constant oid[] := case when setup is null then sweep.tables() else '{}' end;
    outcomes jsonb;
  begin
    if setup is not null then
      set local session_replication_role = replica;
      execute setup;
      set local session_replication_role = origin;
    end if;
    select coalesce(jsonb_agg(sweep.attempt(a ->> 'userId', a ->> 'statement', tables) order by n), '[]') into outcomes
    from jsonb_array_elements(attempts) with ordinality listed(a, n);
    raise sqlstate 'UNDO0';
  exception when sqlstate 'UNDO0' then
    return outcomes;
  end $$;`;

/** Several statements as one, which is all that `stack.sql` takes. */
export async function runScript(stack: Stack, script: string): Promise<void> {
  await stack.sql(`do $script$ begin execute $statements$ ${script} $statements$; end $script$`);
}

export function installProbe(stack: Stack): Promise<void> {
  return runScript(stack, PROBE);
}

/** Records every row of every table. Changes are measured from here on. */
export async function takeBaseline(stack: Stack): Promise<StoredRow[]> {
  return stack.sql(`
    with forgotten as (delete from sweep.baseline)
    insert into sweep.baseline select * from sweep.stored_rows(sweep.tables()) returning relation as "table", content as "row"`);
}

export async function changesSinceBaseline(stack: Stack): Promise<Change[]> {
  const [{ changes }] = await stack.sql("select sweep.changes(sweep.tables()) as changes");
  return changes;
}

function listed(attempts: Attempt[]): string {
  return JSON.stringify(attempts.map(({ userId, statement }) => ({ userId, statement })));
}

/** Runs each statement under its caller's role and claims, notes what it did, and rolls it back. */
export async function attemptAll(stack: Stack, attempts: Attempt[]): Promise<Outcome[]> {
  const [{ outcomes }] = await stack.sql("select sweep.attempt_all($1::text::jsonb, null) as outcomes", [
    listed(attempts),
  ]);
  return outcomes;
}

/** The same, and again at the same `now()` after `setup`, which runs as the superuser with triggers off. */
export async function attemptBeforeAndAfter(
  stack: Stack,
  attempts: Attempt[],
  setup: string,
): Promise<{ before: Outcome[]; after: Outcome[] }> {
  const both =
    "select sweep.attempt_all($1::text::jsonb, null) as before, sweep.attempt_all($1::text::jsonb, $2) as after";
  return (await stack.sql(both, [listed(attempts), setup]))[0];
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
