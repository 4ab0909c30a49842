import { z } from "zod";
import { unwrap } from "../_shared/db/unwrap.ts";
import { describeFall, fallSchema } from "../_shared/domain/stats/live/fall.ts";
import { guardBaseUrl } from "../_shared/llm/url-guard.ts";
import { logError } from "../_shared/log.ts";
import { smtpTransport } from "../_shared/mail.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { pageUrl, type Settings } from "../_shared/settings.ts";

const TIMEOUT_MS = 15_000;

export const dueAlertSchema = fallSchema.extend({
  id: z.string(),
  saved_prompt_id: z.string(),
  title: z.string(),
  unsent: z.array(z.enum(["mail", "webhook"])),
  webhook_url: z.string().nullable(),
  addresses: z.array(z.string()),
});
type DueAlert = z.infer<typeof dueAlertSchema>;

function urlOf(settings: Settings, { saved_prompt_id }: DueAlert): string {
  return pageUrl(settings, `/saved-prompts?savedPromptId=${saved_prompt_id}`);
}

async function mail(settings: Settings, alert: DueAlert): Promise<void> {
  const { ASSAY_SMTP_URL: url, ASSAY_SMTP_FROM: from } = settings;
  if (!url || !from) return;
  const subject = `Quality has fallen: ${alert.title.replace(/\s+/g, " ")}`;
  const text = `${describeFall(alert)}\n\nSee its calls, or roll back: ${urlOf(settings, alert)}`;
  const send = smtpTransport({ url, from });
  const sent = await Promise.allSettled(alert.addresses.map((to) => send({ to, subject, text })));
  // Another attempt would mail again those who have it.
  if (sent[0]?.status === "rejected" && sent.every(({ status }) => status === "rejected"))
    throw sent[0].reason;
}

async function webhook(settings: Settings, alert: DueAlert): Promise<void> {
  const { webhook_url, id, title, saved_prompt_id } = alert;
  if (!webhook_url) return;
  const send = await guardBaseUrl(webhook_url, settings.ASSAY_ALLOW_PRIVATE_URLS);
  const response = await send(webhook_url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      id,
      text: `${title}: ${describeFall(alert)}`,
      saved_prompt_id,
      ...fallSchema.parse(alert),
      url: urlOf(settings, alert),
    }),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
    // The URL may hold a secret, and fetch's own error would repeat it.
  }).catch(() => undefined);
  await response?.body?.cancel();
  if (!response?.ok) throw new Error(response ? `It answered ${response.status}.` : "It did not answer.");
}

export async function sendAlert({ service, settings }: Runtime, alert: DueAlert): Promise<void> {
  const failed: string[] = [];
  for (const way of alert.unsent) {
    await { mail, webhook }[way](settings, alert).catch((error: unknown) => {
      logError(`alert_${way}_failed`, error);
      failed.push(way);
    });
  }
  const p_problem = failed.length > 0 ? `It could not be sent by ${failed.join(" or ")}.` : undefined;
  unwrap(await service.rpc("record_alert_attempt", { p_alert: alert.id, p_unsent: failed, p_problem }));
}
