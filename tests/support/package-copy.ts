import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../../scripts/lib/files.mjs";

export interface PackageCopy {
  root: string;
  write(path: string, contents: string | Uint8Array): Promise<void>;
  remove(): Promise<void>;
}

const SERVER = ["package.json", "dist/cli", "dist/local", "supabase/migrations", "supabase/seed.sql"];

/** These paths, laid out as an installed package. By default the built server, with no web app. */
export async function copyPackage(paths = SERVER): Promise<PackageCopy> {
  const folder = await mkdtemp(join(tmpdir(), "assay-package-"));
  const root = join(folder, "node_modules", "assay");
  for (const path of paths) {
    await cp(join(ROOT, path), join(root, path), { recursive: true });
  }
  await symlink(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");
  return {
    root,
    async write(path, contents) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), contents);
    },
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}
