import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { PACKAGE_ROOT } from "../package-root.ts";
import type { Launch } from "./code-process.ts";

export type Language = "javascript" | "python";

/** Where code is. For an earlier commit, that is a checkout, and the packages are still the working tree's. */
export interface CodeHome {
  folder: string;
  earlier?: { tree: string; checkout: string; workingFolder: string };
}

const IS_WINDOWS = process.platform === "win32";
const REFERENCE = /^(.+\.(py|[cm]?[jt]s|tsx))(?::([\w$.]+))?$/;

export const REFERENCE_HINT =
  "Name a function as FILE:NAME, such as app.py:answer. The file is Python, JavaScript or TypeScript.";

/** Reads `app.py:answer`. In JavaScript the name may be left out for the default export. */
export function parseReference(
  reference: string,
): { path: string; name: string | undefined; language: Language } | undefined {
  const [, path, extension, name] = REFERENCE.exec(reference) ?? [];
  return path === undefined
    ? undefined
    : { path, name, language: extension === "py" ? "python" : "javascript" };
}

export function foldersAbove(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder))];
}

/** The active virtual environment, else the nearest one, else the PATH's. */
function findPython(folder: string): string {
  const { ASSAY_PYTHON, VIRTUAL_ENV } = process.env;
  if (ASSAY_PYTHON) return /[\\/]/.test(ASSAY_PYTHON) ? resolve(ASSAY_PYTHON) : ASSAY_PYTHON;
  const near = foldersAbove(folder).flatMap((above) => [".venv", "venv"].map((name) => join(above, name)));
  const candidates = [...(VIRTUAL_ENV ? [VIRTUAL_ENV] : []), ...near];
  const found = candidates
    .map((home) => join(home, IS_WINDOWS ? "Scripts/python.exe" : "bin/python"))
    .find(existsSync);
  return found ?? (IS_WINDOWS ? "python" : "python3");
}

export function launchOf(
  language: Language,
  { folder, earlier }: CodeHome,
  env: Record<string, string>,
): Omit<Launch, "log"> {
  const worker = (file: string): string => join(PACKAGE_ROOT, "dist", "cli", file);
  const shared = { cwd: folder, env: { ...process.env, ...env } };
  if (language === "javascript")
    return { ...shared, command: process.execPath, args: [worker("js-worker.js")] };
  // No bytecode is left in the user's folders, and a print shows at once, in any alphabet.
  const flags = ["-B", "-u", "-X", "utf8"];
  return {
    ...shared,
    command: findPython(earlier?.workingFolder ?? folder),
    args: [...flags, worker("python-worker.py"), ...(earlier ? [earlier.tree, earlier.checkout] : [])],
  };
}
