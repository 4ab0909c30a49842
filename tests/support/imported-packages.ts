import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import ts from "typescript";

/** The packages that these files import, themselves or through other files. Types count, since Deno resolves them too. */
export function importedPackages(entryPoints: string[]): string[] {
  const files = new Set(entryPoints);
  const packages = new Set<string>();
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
      if (fileName.startsWith(".")) files.add(join(dirname(file), fileName));
      else if (!isBuiltin(fileName)) packages.add(/^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
    }
  }
  return [...packages].sort();
}
