import { expect, test } from "vitest";
import { migrationText, missingActions } from "../../scripts/lib/schemas/difference.mjs";
import { checksumLine, releaseProblems } from "../../scripts/lib/schemas/released.mjs";

const url = process.env.ASSAY_TEST_POSTGRES_URL;
const START = { name: "start.sql", sql: "create schema private; create table public.notes (id integer);" };
const counter = (parameters, body = "select count(*) from public.notes") => ({
  name: "counter.sql",
  sql: `create function public.count_notes(${parameters}) returns bigint language sql as $$ ${body} $$;
    revoke all on function public.count_notes from public, anon, authenticated, service_role;
    grant execute on function public.count_notes to authenticated;`,
});

test("a new argument replaces the routine, with its grants, on any host and under any owner", async () => {
  const migrations = [START, counter("")];
  const schemas = [counter("p_least integer"), START];
  const sql = migrationText(await missingActions(url, { migrations, schemas }));
  expect(sql).toContain('DROP FUNCTION "public"."count_notes"()');
  expect(sql).toMatch(/REVOKE ALL ON FUNCTION .*\(integer\) FROM "anon"/);
  expect(sql).toMatch(/GRANT EXECUTE ON FUNCTION .*\(integer\) TO "authenticated"/);
  expect(sql).not.toContain('"postgres"');
  expect(await missingActions(url, { migrations: [...migrations, { name: "new", sql }], schemas })).toEqual(
    [],
  );
});

test.each([
  [
    "is defined twice",
    { name: "b.sql", sql: "create function public.count_notes(a text) returns int return 1" },
  ],
  ["broken.sql: syntax error", { name: "broken.sql", sql: "create tabel x ()" }],
  [
    '"public.nowhere" does not exist',
    {
      name: "c.sql",
      sql: "create function private.f() returns setof int language sql as 'table public.nowhere'",
    },
  ],
])("schemas that cannot be meant are refused: %s", async (cause, file) => {
  await expect(missingActions(url, { migrations: [], schemas: [START, counter(""), file] })).rejects.toThrow(
    cause,
  );
});

test("a released migration may not change or go, and no new one may come before it", () => {
  const [early, released, later] = ["1_a.sql", "2_b.sql", "3_c.sql"].map((name) => ({
    name,
    sql: "select 1;\n",
  }));
  const problems = (...migrations) => releaseProblems(migrations, checksumLine(released));
  expect(problems({ ...released, sql: "select 1;\r\n" }, later)).toEqual([]);
  expect(problems({ ...released, sql: "select 2;\n" })).toEqual([
    expect.stringContaining("2_b.sql is released"),
  ]);
  expect(problems(later)).toHaveLength(1);
  expect(problems(early, released)).toEqual([expect.stringContaining("1_a.sql is older")]);
});
