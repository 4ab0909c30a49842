import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { hashFiles, ROOT } from "../../scripts/lib/files.mjs";
import { migrateOnce } from "../../scripts/lib/launch.mjs";

const CACHE = join(ROOT, "node_modules", ".cache", "assay-pglite");
const KEEP_OLD_MS = 60 * 60_000;

/** Vitest's global setup for the `pglite` project, so that test files do not each fill the cache. */
export async function setup(): Promise<void> {
  await migratedFolder();
}

/** Copying a migrated database is several seconds faster than creating one. */
export async function copyMigratedPglite(dataDir: string): Promise<void> {
  await cp(await migratedFolder(), dataDir, { recursive: true });
}

async function migratedFolder(): Promise<string> {
  const folder = join(
    CACHE,
    hashFiles(["supabase/migrations", "dist/local/database.js", "package-lock.json"]),
  );
  if (existsSync(folder)) return folder;

  await mkdir(CACHE, { recursive: true });
  await removeOldFolders();
  const staging = await mkdtemp(join(CACHE, "staging-"));
  try {
    await migrateOnce(staging);
    for (const name of await readdir(staging))
      if (!["pglite", "schema-cache.json"].includes(name)) await rm(join(staging, name));
    await rename(staging, folder);
  } catch (error) {
    // Another run may have got there first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  return folder;
}

async function removeOldFolders(): Promise<void> {
  for (const name of await readdir(CACHE)) {
    const info = await stat(join(CACHE, name)).catch(() => undefined);
    if (info && Date.now() - info.mtimeMs > KEEP_OLD_MS)
      await rm(join(CACHE, name), { recursive: true, force: true });
  }
}
