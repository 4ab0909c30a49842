import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadSecrets } from "../../cli/secrets.ts";
import { envWithoutSettings } from "../../scripts/lib/launch.mjs";
import { runAssay } from "../support/command.ts";
import { createPostgresDatabase } from "../support/postgres.ts";

test("a DATABASE_URL that Assay has never used is refused, not backed up as empty", async () => {
  const dataDir = await mkdtemp(join(tmpdir(), "assay-test-"));
  const unused = await createPostgresDatabase({ migrated: false });
  onTestFinished(async () => {
    await unused.drop();
    await rm(dataDir, { recursive: true });
  });
  loadSecrets(dataDir);

  const file = join(dataDir, "all.assay");
  const env = { ...envWithoutSettings(), DATABASE_URL: unused.url };
  expect(await runAssay(["backup", file, "--data", dataDir], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("holds no Assay data"),
  });
  expect(existsSync(file)).toBe(false);
});
