import { base64url } from "jose";
import type { Settings } from "./settings.ts";

const IV_BYTES = 12;
const encoder = new TextEncoder();

function importKey(settings: Settings): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", settings.ASSAY_ENCRYPTION_KEY, "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
}

/** The binding says whose secret this is and what for. A copy put in any other row cannot be opened. */
export async function seal(settings: Settings, secret: string, binding: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const cipher = { name: "AES-GCM", iv, additionalData: encoder.encode(binding) };
  const sealed = await crypto.subtle.encrypt(cipher, await importKey(settings), encoder.encode(secret));
  return base64url.encode(new Uint8Array([...iv, ...new Uint8Array(sealed)]));
}

/** Undefined when it was sealed with another key or binding, or has been changed. */
export async function unseal(
  settings: Settings,
  sealed: string,
  binding: string,
): Promise<string | undefined> {
  try {
    const bytes = base64url.decode(sealed);
    const cipher = { name: "AES-GCM", iv: bytes.slice(0, IV_BYTES), additionalData: encoder.encode(binding) };
    const secret = await crypto.subtle.decrypt(cipher, await importKey(settings), bytes.slice(IV_BYTES));
    return new TextDecoder().decode(secret);
  } catch {
    return undefined;
  }
}

/** Enough to tell two keys apart. A short key gives nothing away. */
export function maskOf(secret: string): string {
  return `••••${secret.length >= 16 ? secret.slice(-4) : ""}`;
}
