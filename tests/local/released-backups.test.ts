import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/lib/files.mjs";
import { startStack } from "../support/stack.ts";
import { expectRestored } from "./backup-content.ts";

// Each is `assay backup` of `fillForBackup`, as that release wrote it. They are never made again.
const FOLDER = join(ROOT, "tests", "fixtures", "backups");

test.each(readdirSync(FOLDER))("the backup %s opens whole", async (file) => {
  const stack = await startStack({ restoreFrom: join(FOLDER, file) });
  onTestFinished(() => stack.stop());
  const run = await expectRestored(stack);
  expect(run).toMatchObject({ status: "completed", finished_calls: 4 });
  const costs = run.configs.flatMap(({ total_cost, judge_cost }) => [total_cost, judge_cost]);
  expect(costs.reduce((sum, cost) => sum + cost)).toBeCloseTo(run.spent, 12);
  expect(await stack.sql("select kpi, source_id is not null as linked from run_evaluators")).toEqual([
    { kpi: "Quality", linked: true },
  ]);
});
