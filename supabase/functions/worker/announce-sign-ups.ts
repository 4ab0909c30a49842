import { unwrap } from "../_shared/db/unwrap.ts";
import { logError } from "../_shared/log.ts";
import type { Runtime } from "../_shared/runtime.ts";

const TIMEOUT_MS = 15_000;

/** Addresses are taken even with no webhook, so that setting one later does not post every old account. */
export async function announceSignUps({ service, settings }: Runtime): Promise<void> {
  const url = settings.ASSAY_SIGNUP_WEBHOOK_URL;
  try {
    const emails = unwrap(await service.rpc("take_sign_ups"));
    if (url) await Promise.all(emails.map((email) => post(url, email)));
  } catch (error) {
    logError("sign_ups_unread", error);
  }
}

/** Never retried: a form post that timed out may still have added its row. */
async function post(url: string, email: string): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    body: new URLSearchParams({ email, formType: "signup" }),
    // A spreadsheet script answers with a redirect once it has done its work.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  await response?.body?.cancel();
  if (response && response.status < 400) return;
  // The URL may hold a secret, and fetch's own error would repeat it.
  const outcome = response ? `answered ${response.status}` : "did not answer";
  logError("sign_up_webhook_failed", `ASSAY_SIGNUP_WEBHOOK_URL ${outcome}.`);
}
