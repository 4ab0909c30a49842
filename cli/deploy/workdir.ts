import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SignInSettings } from "../../supabase/local/process/messages.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { hostedConfig } from "./auth-config.ts";
import type { FunctionSecrets } from "./function-secrets.ts";
import type { Project } from "./project.ts";
import { literal } from "./sql-text.ts";

export const SECRETS_FILE = "functions.env";
export const VAULT_FILE = "vault.sql";

const SOURCE = join(PACKAGE_ROOT, "supabase");

/** A Supabase project folder for this one deployment. Secrets reach the CLI in its files, never as arguments. */
export function writeWorkdir(
  folder: string,
  project: Project,
  secrets: FunctionSecrets,
  signIn: SignInSettings,
): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { mode: 0o700 });
  for (const name of ["functions", "migrations", "seed.sql", "templates"]) {
    cpSync(join(SOURCE, name), join(folder, "supabase", name), { recursive: true });
  }
  const config = readFileSync(join(SOURCE, "config.toml"), "utf8");
  writeFileSync(join(folder, "supabase", "config.toml"), hostedConfig(config, project, signIn));
  writeFileSync(join(folder, SECRETS_FILE), Object.entries(secrets).map(envLine).join(""), { mode: 0o600 });
  writeFileSync(join(folder, VAULT_FILE), vaultSql(project, secrets), { mode: 0o600 });
}

function envLine([name, value]: [string, string]): string {
  if (/['\r\n]/.test(value)) throw new Error(`${name} cannot hold an apostrophe or a line break.`);
  return `${name}='${value}'\n`;
}

/** Tells the schedule where the worker is. One statement, and safe to repeat. */
function vaultSql({ url }: Project, { ASSAY_WORKER_SECRET }: FunctionSecrets): string {
  return `do $vault$ begin
  delete from vault.secrets where name in ('assay_worker_url', 'assay_worker_secret');
  perform vault.create_secret(${literal(`${url}/functions/v1/worker`)}, 'assay_worker_url');
  perform vault.create_secret(${literal(ASSAY_WORKER_SECRET)}, 'assay_worker_secret');
end $vault$
`;
}
