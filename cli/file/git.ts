import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, realpath, symlink } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { promisify } from "node:util";
import { foldersAbove } from "../code/languages.ts";
import { digest } from "./digest.ts";

export interface Repository {
  root: string;
  commit: string;
  branch: string | null;
  dirty: boolean;
  /** Stands for all tracked files as they are now. */
  codeKey: string;
}

async function git(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const options = { cwd, env: { ...process.env, GIT_OPTIONAL_LOCKS: "0", ...env }, maxBuffer: Infinity };
  return (await promisify(execFile)("git", args, options)).stdout.trim();
}

/** Undefined outside a repository, before its first commit, or without git. */
export async function findRepository(folder: string): Promise<Repository | undefined> {
  const facts = await git(folder, [
    "rev-parse",
    "--show-toplevel",
    "HEAD",
    "HEAD^{tree}",
    "--abbrev-ref",
    "HEAD",
  ]).catch(() => "");
  const [root, commit, tree, head] = facts.split("\n");
  if (!root || !commit || !tree) return undefined;
  const changes = await git(root, ["diff-index", "--patch", "--binary", "HEAD"]);
  // CI checks out a commit, and names its branch apart.
  const { GITHUB_HEAD_REF, GITHUB_REF_NAME, CI_COMMIT_REF_NAME } = process.env;
  const branch =
    [head === "HEAD" ? undefined : head, GITHUB_HEAD_REF, GITHUB_REF_NAME, CI_COMMIT_REF_NAME].find(
      Boolean,
    ) ?? null;
  return { root, commit, branch, dirty: changes !== "", codeKey: digest([tree, changes]) };
}

/** A CI job's clone often has a branch only under `origin/`. */
export async function findRevision(
  { root }: Repository,
  ref: string,
): Promise<Pick<Repository, "commit" | "codeKey">> {
  for (const name of [ref, `origin/${ref}`]) {
    const commit = await git(root, [
      "rev-parse",
      "--verify",
      "--quiet",
      "--end-of-options",
      `${name}^{commit}`,
    ]).catch(() => "");
    if (commit) return { commit, codeKey: digest([await git(root, ["rev-parse", `${commit}^{tree}`]), ""]) };
  }
  throw new Error(
    `The repository has no revision "${ref}". In CI, fetch it first: git fetch origin ${ref}:refs/remotes/origin/${ref}`,
  );
}

/** Installed packages are shared. One that is a link into the repository, as in a monorepo, gets the checkout's copy. */
async function linkPackages(from: string, to: string, root: string, checkout: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, link] = [join(from, entry.name), join(to, entry.name)];
    if (entry.name.startsWith("@")) await linkPackages(source, link, root, checkout);
    else if (!entry.isFile() && !existsSync(link)) {
      const inside = relative(root, await realpath(source).catch(() => source));
      const isOurs = !inside.startsWith("..") && !inside.split(sep).includes("node_modules");
      await symlink(isOurs ? join(checkout, inside) : source, link, "junction");
    }
  }
}

/** Writes a commit's files under `scratch`, and touches neither the working tree nor its index. Gives their folder. */
export async function checkOut(
  { root }: Repository,
  commit: string,
  scratch: string,
  folders: string[],
): Promise<string> {
  const checkout = join(scratch, "tree");
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  await mkdir(checkout);
  await git(root, ["-c", "core.sparseCheckout=false", "read-tree", commit], env);
  await git(root, ["checkout-index", "--all", `--prefix=${checkout}/`], env);
  const packaged = (await git(root, ["ls-files", "-z", "package.json", "*/package.json"], env))
    .split("\0")
    .map((file) => join(root, file, ".."));
  for (const folder of new Set([...folders.flatMap(foldersAbove), ...packaged])) {
    const inside = relative(root, folder);
    if (!inside.startsWith("..") && existsSync(join(folder, "node_modules")))
      await linkPackages(
        join(folder, "node_modules"),
        join(checkout, inside, "node_modules"),
        root,
        checkout,
      );
  }
  return checkout;
}
