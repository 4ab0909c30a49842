import { createHash } from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Compares digests, so the time taken says nothing about the secret. */
export function isSameSecret(given: string, expected: string): boolean {
  return sha256(given) === sha256(expected);
}
