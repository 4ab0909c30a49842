import { existsSync, statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { png, refOf } from "../support/attachments.ts";
import { runAssay } from "../support/command.ts";
import { copyPackage } from "../support/package-copy.ts";
import { startStack } from "../support/stack.ts";
import { expectRestored, fillForBackup } from "./backup-content.ts";

const stack = await startStack();
afterAll(() => stack.stop());
const run = await fillForBackup(stack);
const picture = png({ padding: 100_000 });
await refOf(await stack.signUp(), "kept.png", picture);
const file = join(stack.dataDir, "all.assay");
const backedUp = await runAssay(["backup", file, "--data", stack.dataDir]);

test("a backup restores into a later Assay with logins, keys and results, and is copied again before the upgrade", async () => {
  expect([backedUp.code, statSync(file).mode & 0o777]).toEqual([0, 0o600]);
  const later = await copyPackage();
  await later.write(
    "supabase/migrations/29990101000000_later.sql",
    "alter table public.tasks add later int not null default 7;",
  );
  const restored = await startStack({ restoreFrom: file, root: later.root });
  onTestFinished(async () => {
    await restored.stop();
    await later.remove();
  });

  expect(await expectRestored(restored)).toEqual(run);
  expect(await restored.sql("select data from files")).toEqual([{ data: picture.toString("base64") }]);
  expect(await restored.sql("select later from tasks")).toEqual([{ later: 7 }]);
  expect(existsSync(join(restored.dataDir, "backups", "before-29990101000000.assay"))).toBe(true);
});

test("neither command overwrites anything, and a damaged file or a later format is refused", async () => {
  const cut = join(stack.dataDir, "cut.assay");
  const empty = join(stack.dataDir, "empty");
  await writeFile(cut, (await readFile(file)).subarray(0, -20));
  const later = join(stack.dataDir, "later.assay");
  await writeFile(later, gzipSync('{"format":"assay-backup","version":2}\n'));
  const refusals = await Promise.all([
    runAssay(["backup", file, "--data", stack.dataDir]),
    runAssay(["restore", file, "--data", stack.dataDir]),
    runAssay(["restore", cut, "--data", empty]),
    runAssay(["restore", later, "--data", empty]),
  ]);
  expect(refusals).toMatchObject(
    ["already exists", "is not empty", "is damaged", "made by a newer Assay"].map((cause) => ({
      code: 1,
      stderr: expect.stringContaining(cause),
    })),
  );
  expect(existsSync(empty)).toBe(false);
});

test("the health check and the log speak of requests by their id", async () => {
  await stack.restart({ env: { ASSAY_LOG_LEVEL: "info" } });
  const response = await fetch(`${stack.url}/health?secret=1`, { headers: { "X-Request-Id": "probe-1" } });
  expect([response.headers.get("x-request-id"), await response.json()]).toEqual([
    "probe-1",
    { status: "ok" },
  ]);
  await expect
    .poll(() => stack.output())
    .toContain('"requestId":"probe-1","method":"GET","path":"/api/health","status":200');

  await stack.sql("revoke select on models from service_role");
  expect((await fetch(`${stack.url}/health`)).status).toBe(503);
});
