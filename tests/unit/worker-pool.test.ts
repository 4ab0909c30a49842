import { setImmediate as settled } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { Pool } from "../../supabase/functions/worker/pool.ts";

test("huge answers are handed in a few at a time, and the rest keep their leases meanwhile", async () => {
  const output = "x".repeat(3_000_000);
  const pool = new Pool(
    async ({ lease_id }) => ({ lease_id, kind: "finished", output }),
    () => undefined,
  );
  const leases = ["a", "b", "c"];
  const jobs = leases.map((lease_id) => ({ lease_id, run_id: "run", connection: "own" }));
  pool.accept({ jobs, leases, running_runs: ["run"], slots: { own: 3 } }, Infinity);
  await settled();

  const handIn = () => pool.takeOutcomes(10).map(({ lease_id }) => lease_id);
  expect([handIn(), pool.held, pool.isEmpty]).toEqual([["a", "b"], ["c"], false]);
  expect([handIn(), pool.held, pool.isEmpty]).toEqual([["c"], [], true]);
});

test.each([
  ["finished", 20, ["own"]],
  ["finished", 1, []],
  ["retry", 20, []],
])("a lane whose calls end at once as %s, %i times, counts as fast: %j", async (kind, count, fast) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const pool = new Pool(
    async ({ lease_id }) => ({ lease_id, kind }),
    () => undefined,
  );
  const leases = Array.from({ length: count }, (_, index) => String(index));
  const jobs = leases.map((lease_id) => ({ lease_id, run_id: "run", connection: "own", file_load: 0 }));
  pool.accept({ jobs, leases, running_runs: ["run"], slots: { own: count } }, Infinity);
  await settled();
  expect(pool.fastLanes).toEqual(fast);
});
