import { extract } from "@supabase/pg-delta/extract";
import { plan } from "@supabase/pg-delta/plan";
import { applyInAnyOrder, applyInOrder, HOSTS, withScratchDatabase } from "./scratch.mjs";

// Postgres lets everyone run a new routine. Nothing in this schema is open unless a file says so.
const CLOSE_PRIVATE_ROUTINES = "revoke all on all routines in schema private from public";

// The files are loaded with these checks off, since a routine may come before what it names.
const CHECK_BODIES = `
  select case l.lanname when 'sql' then fmgr_sql_validator(p.oid) else plpgsql_validator(p.oid) end
  from pg_proc p join pg_language l on l.oid = p.prolang
  where pronamespace in ('public'::regnamespace, 'private'::regnamespace)`;

// Whoever migrates a database owns what is in it, and need not have the name of this cluster's user.
const ABOUT_THE_OWNER = /^(ALTER|GRANT|REVOKE) .* (TO|FROM) "postgres"$/;

const OVERLOADS = `
  select pronamespace::regnamespace || '.' || proname as name from pg_proc
  where pronamespace in ('public'::regnamespace, 'private'::regnamespace) group by 1 having count(*) > 1`;

async function describeSchemas(pool, schemas) {
  await applyInAnyOrder(pool, schemas);
  await pool.query(CLOSE_PRIVATE_ROUTINES);
  await pool.query(CHECK_BODIES).catch((error) => {
    throw new Error(`${error.message}, in ${error.where}`);
  });
  const [overloaded] = (await pool.query(OVERLOADS)).rows;
  if (overloaded) {
    throw new Error(`${overloaded.name} is defined twice, with different arguments. Keep one definition.`);
  }
  return (await extract(pool)).factBase;
}

async function describeMigrations(pool, migrations) {
  await applyInOrder(pool, migrations);
  return (await extract(pool)).factBase;
}

export function migrationText(actions) {
  // A routine may be written before one that its body calls.
  const statements = [
    "set check_function_bodies = off",
    ...actions.map(({ sql }) => sql.trim()),
    "reset check_function_bodies",
  ];
  return `${statements.join(";\n\n")};\n`;
}

/** The steps, in order, that the migrations lack to give these schemas on every kind of host. */
export async function missingActions(url, { migrations, schemas }) {
  const actions = [];
  for (const host of Object.keys(HOSTS)) {
    const soFar = [...migrations, { name: "The generated migration", sql: migrationText(actions) }];
    const wanted = await withScratchDatabase(url, host, (pool) => describeSchemas(pool, schemas));
    const present = await withScratchDatabase(url, host, (pool) => describeMigrations(pool, soFar));
    actions.push(...plan(present, wanted).actions.filter(({ sql }) => !ABOUT_THE_OWNER.test(sql)));
  }
  return actions;
}
