import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { attemptAll } from "./support/probe.ts";
import { grantEveryTable, type Scene, survey, useTenants } from "./support/scene.ts";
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

// A sweep makes thousands of calls, which takes over a minute on a busy embedded database.
const SWEEP_TIMEOUT_MS = 300_000;

const tenants = useTenants();
let scene: Scene;
beforeEach(async () => {
  scene = await survey(tenants);
});

test("every table holds rows for the sweep to guard", () => {
  expect(findUnfilledTables(scene)).toEqual([]);
});

test("deleting a task, with its runs, gives no spend back", async () => {
  const [{ changes }] = await attemptAll(scene.stack, [
    { userId: scene.owner.id, statement: "delete from public.tasks" },
  ]);
  expect(changes.map((change) => change.table)).toContain("public.scores");
  expect(changes.filter((change) => !("workspace_id" in change.row))).toMatchObject([
    { kind: "added", table: "public.activity", row: { path: "DELETE /rest/v1/tasks" } },
  ]);
});

test.each([
  ["every member reads the team's rows, and none of its secrets", sweepMemberReads],
  ["in SQL, an editor writes what an owner does, and a reviewer nothing", sweepMemberWrites],
  ["in SQL, no function lets an editor or a reviewer past their role", sweepMemberCalls],
  ["through the Data API, neither writes past their role", sweepApiMemberWrites],
])("%s", { timeout: SWEEP_TIMEOUT_MS }, async (_, sweep) => {
  expect(await sweep(scene)).toEqual([]);
});

const AS_MIGRATED = { grants: "grants as migrated", prepare: async () => {}, isAffected: () => true };
// A hosted project may grant new tables by default. The embedded database never does.
const ALL_GRANTED = {
  grants: "all tables granted to the API roles",
  prepare: grantEveryTable,
  // A definer function runs as its owner, whose privileges this does not change.
  isAffected: ({ isDefiner }) => !isDefiner,
};

describe.each(process.env.ASSAY_TEST_DATABASE === "postgres" ? [AS_MIGRATED, ALL_GRANTED] : [AS_MIGRATED])(
  "with $grants",
  ({ prepare, isAffected }) => {
    beforeAll(() => prepare(tenants.stack));

    test.each([
      ["in SQL, outsiders read nothing of a user's", sweepReads],
      ["in SQL, outsiders can neither write a user's rows nor attach or move their own to them", sweepWrites],
      ["in SQL, no function leaks or changes a user's rows for an outsider", sweepCalls],
      [
        "in SQL, users can write their content, and not their limits, usage, scores, jobs or membership",
        sweepOwnWrites,
      ],
      ["in SQL, no function lets users change their limits, usage, scores or membership", sweepOwnCalls],
      ["through the Data API, outsiders read nothing of a user's", sweepApiReads],
      ["through the Data API, outsiders write nothing of a user's", sweepApiWrites],
      ["through the Data API, no function leaks or changes a user's rows for an outsider", sweepApiCalls],
      [
        "through the Data API, users cannot write their limits, usage, scores, jobs or membership",
        sweepApiOwnWrites,
      ],
    ])("%s", { timeout: SWEEP_TIMEOUT_MS }, async (_, sweep) => {
      const isAboutGrants = prepare === grantEveryTable;
      expect(await sweep({ ...scene, isAboutGrants, routines: scene.routines.filter(isAffected) })).toEqual(
        [],
      );
    });
  },
);

test(
  "through the Data API, no function lets an editor or a reviewer past their role",
  { timeout: SWEEP_TIMEOUT_MS },
  async () => {
    expect(await sweepApiMemberCalls(scene)).toEqual([]);
  },
);
