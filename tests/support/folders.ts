import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "yaml";

/** What is neither text nor bytes is written as YAML. */
export function writeFiles(folder: string, files: Record<string, unknown>): string {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof contents === "string" || contents instanceof Uint8Array;
    writeFileSync(
      join(folder, name),
      isRaw ? contents : stringify(contents, { aliasDuplicateObjects: false }),
    );
  }
  return folder;
}

/** Makes folders of files, which `remove` takes away again. */
export function scratchFolders() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "assay-files-")));
  return {
    folderOf: (files = {}) => writeFiles(mkdtempSync(join(root, "project-")), files),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}
