import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout or the installed package. This code runs bundled, as `dist/cli/main.js`. */
export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as { version: string })
    .version;
}
