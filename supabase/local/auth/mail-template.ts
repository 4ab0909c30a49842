import { readFile } from "node:fs/promises";
import type { Mail } from "../../functions/_shared/mail.ts";

export type TemplateName = "confirmation" | "invite" | "magic_link" | "recovery";

/** Fills one of `supabase/templates`, which hosted Supabase uses too. Its title is the subject. */
export async function composeMail(
  name: TemplateName,
  to: string,
  values: Record<string, string>,
): Promise<Mail> {
  const template = await readFile(`supabase/templates/${name}.html`, "utf8");
  const fill = (text: string, encode: (value: string) => string): string =>
    text.replace(/\{\{\s*\.(\w+)\s*\}\}/g, (_match, key: string) => encode(values[key] ?? ""));
  return {
    to,
    subject: /<title>(.*)<\/title>/.exec(template)?.[1] ?? "",
    html: fill(template, escapeHtml),
    text: fill(toPlainText(template), String),
  };
}

function escapeHtml(value: string): string {
  return value.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
}

/** The templates hold only paragraphs and links. */
function toPlainText(template: string): string {
  return Array.from(template.matchAll(/<p>(.*?)<\/p>/gs), ([, paragraph = ""]) =>
    paragraph
      .replace(/\s+/g, " ")
      .replace(/<a href="([^"]*)" ?>(.*?)<\/a ?>/g, "$2: $1")
      .replaceAll("&amp;", "&")
      .trim(),
  ).join("\n\n");
}
