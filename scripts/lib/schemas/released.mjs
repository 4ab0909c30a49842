import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { readIfPresent, ROOT } from "../files.mjs";

/** In the format of `sha256sum`. */
export const CHECKSUMS = "supabase/released-migrations.sha256";

/** Git may check a file out with either line end. */
export function checksumLine({ name, sql }) {
  return `${createHash("sha256").update(sql.replaceAll("\r\n", "\n")).digest("hex")}  ${basename(name)}`;
}

/** Users' databases have run the released migrations, and will never run them again. */
export function releaseProblems(migrations, checksums = readIfPresent(join(ROOT, CHECKSUMS))) {
  const lines = checksums.trim().split(/\r?\n/);
  const present = migrations.map(checksumLine);
  const fileOf = (line) => line.split("  ")[1];
  const released = lines.map(fileOf);
  return [
    ...lines
      .filter((line) => !present.includes(line))
      .map(
        (line) =>
          `${fileOf(line)} is released, and has been changed or removed. Restore it, and edit supabase/schemas.`,
      ),
    ...present
      .map(fileOf)
      .filter((file) => !released.includes(file) && file < released.at(-1))
      .map((file) => `${file} is older than the last released migration. Give it a later name.`),
  ];
}
