import type { SignInSettings } from "../../supabase/local/process/messages.ts";
import type { Project } from "./project.ts";

const TEMPLATE_SECTION = /^\[auth\.email\.template\.\w+\]\r?\n(.+\r?\n)+/gm;

/** The variables that the configuration refers to. */
export function authSecrets({ smtp, google }: SignInSettings): Record<string, string> {
  return {
    ...(smtp && { ASSAY_SMTP_PASSWORD: decodeURIComponent(new URL(smtp.url).password) }),
    ...(google && { ASSAY_GOOGLE_CLIENT_SECRET: google.secret }),
  };
}

/** The checkout's `config.toml`, for this project's address, mail server and Google client. */
export function hostedConfig(
  original: string,
  { siteUrl }: Project,
  { smtp, google }: SignInSettings,
): string {
  const local = original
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
