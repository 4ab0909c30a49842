import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Secrets } from "../supabase/local/process/messages.ts";

const secret = z.string().min(32);
const schema = z.object({
  jwtSecret: secret,
  publishableKey: secret,
  secretKey: secret,
  workerSecret: secret,
  encryptionKey: secret,
});

/** Reads the data folder's secrets. The first start creates both. */
export function loadSecrets(dataDir: string): Secrets {
  const file = join(dataDir, "secrets.json");
  let text: string;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) {
      writeFileSync(file, JSON.stringify(generate(), null, 2), { flag: "wx", mode: 0o600, flush: true });
    }
    text = readFileSync(file, "utf8");
  } catch (cause) {
    throw new Error(`Cannot use ${dataDir} as the data folder: ${(cause as Error).message}`, { cause });
  }
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    // Never replaced unasked: stored provider keys can be read only with these secrets.
    throw new Error(`${file} is damaged. Restore it, or delete it and enter your provider keys again.`);
  }
}

function generate(): Secrets {
  const random = (): string => randomBytes(32).toString("base64url");
  return {
    jwtSecret: random(),
    publishableKey: `sb_publishable_${random()}`,
    secretKey: `sb_secret_${random()}`,
    workerSecret: random(),
    encryptionKey: randomBytes(32).toString("base64"),
  };
}
