export async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Compares digests, so the time taken says nothing about the secret. */
export async function isSameSecret(given: string, expected: string): Promise<boolean> {
  return (await sha256(given)) === (await sha256(expected));
}
