import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Project } from "./project.ts";
import { SECRETS_FILE, VAULT_FILE } from "./workdir.ts";

/** Shorter values, such as a concurrency of 16, are no secrets, and hiding them would garble the output. */
const SHORTEST_SECRET = 6;

/** The Supabase CLI's arguments for each step. Secrets precede the functions, which cannot boot without them. */
export function stepsFor({ ref }: Project, workdir: string, useApi: boolean): string[][] {
  return [
    ["db", "push"],
    // `db push --include-seed` would pass over a seed that has changed.
    ["db", "query", "--file", join(workdir, "supabase", "seed.sql")],
    ["secrets", "set", "--env-file", join(workdir, SECRETS_FILE)],
    ["functions", "deploy", ...(useApi ? ["--use-api"] : [])],
    ["db", "query", "--file", join(workdir, VAULT_FILE)],
    ["config", "push"],
  ].map((step) => [...step, `--remote=${ref}`, "--workdir", workdir, "--yes"]);
}

/** The CLI may quote a statement or a setting in an error. */
export function hideSecrets(text: string, secrets: string[]): string {
  return secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((hidden, secret) => hidden.replaceAll(secret, "[hidden]"), text);
}

export function runSteps(steps: string[][], env: Record<string, string>, secrets: string[]): void {
  for (const step of steps) {
    console.log(`Running: supabase ${step.join(" ")}`);
    const { error, status, stdout, stderr } = spawnSync("supabase", step, {
      env: { ...process.env, ...env, DO_NOT_TRACK: "1" },
      stdio: ["ignore", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (error) throw new Error(`The Supabase CLI could not be run. Is it on PATH? ${error.message}`);
    console.log(hideSecrets(stderr + stdout, secrets));
    if (status !== 0)
      throw new Error("That step failed. Mend the cause and deploy again: each is safe to repeat.");
  }
}
