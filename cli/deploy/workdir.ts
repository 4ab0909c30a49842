import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SignInSettings } from "../../supabase/local/process/messages.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import type { FunctionSecrets } from "./function-secrets.ts";
import type { Project } from "./project.ts";
import { literal } from "./sql-text.ts";

export const SECRETS_FILE = "functions.env";
export const VAULT_FILE = "vault.sql";

const SOURCE = join(PACKAGE_ROOT, "supabase");
const TEMPLATE_SECTION = /^\[auth\.email\.template\.\w+\]\r?\n(.+\r?\n)+/gm;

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
  writeFileSync(join(folder, "supabase", "config.toml"), hostedConfig(project, signIn));
  writeFileSync(join(folder, SECRETS_FILE), Object.entries(secrets).map(envLine).join(""), { mode: 0o600 });
  writeFileSync(join(folder, VAULT_FILE), vaultSql(project, secrets), { mode: 0o600 });
}

/** The variables that the configuration refers to. */
export function authSecrets({ smtp, google }: SignInSettings): Record<string, string> {
  return {
    ...(smtp && { ASSAY_SMTP_PASSWORD: decodeURIComponent(new URL(smtp.url).password) }),
    ...(google && { ASSAY_GOOGLE_CLIENT_SECRET: google.secret }),
  };
}

function envLine([name, value]: [string, string]): string {
  if (/['\r\n]/.test(value)) throw new Error(`${name} cannot hold an apostrophe or a line break.`);
  return `${name}='${value}'\n`;
}

function hostedConfig({ siteUrl }: Project, { smtp, google }: SignInSettings): string {
  const local = readFileSync(join(SOURCE, "config.toml"), "utf8")
    .replace(/^site_url = .*/m, `site_url = "${siteUrl}"`)
    .replace(/^additional_redirect_urls = .*/m, `additional_redirect_urls = ["${siteUrl}/**"]`);
  // A free project may not change its templates unless it has a mail server of its own.
  const sections = smtp ? [local, smtpSection(smtp.url, smtp.from)] : [local.replace(TEMPLATE_SECTION, "")];
  if (google) {
    const values = { client_id: google.clientId, secret: "env(ASSAY_GOOGLE_CLIENT_SECRET)" };
    sections.push(enabledSection("auth.external.google", values));
  }
  return sections.join("\n");
}

function smtpSection(url: string, from: string): string {
  const { hostname, port, protocol, username } = new URL(url);
  const [, name, address = from] = /^"?(.*?)"?\s*<(.+)>$/.exec(from) ?? [];
  return enabledSection("auth.email.smtp", {
    host: hostname,
    port: Number(port) || (protocol === "smtps:" ? 465 : 587),
    user: decodeURIComponent(username),
    pass: "env(ASSAY_SMTP_PASSWORD)",
    admin_email: address,
    sender_name: name ?? "Assay",
  });
}

function enabledSection(name: string, values: Record<string, string | number>): string {
  const lines = Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  return `[${name}]\nenabled = true\n${lines.join("")}`;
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
