import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Secrets, secretsSchema } from "../supabase/local/process/secrets.ts";

/** Reads the data folder's secrets. The first start creates both, with `initial` as the secrets. */
export function loadSecrets(dataDir: string, initial: Secrets = generate()): Secrets {
  const file = join(dataDir, "secrets.json");
  let text: string;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) {
      writeFileSync(file, JSON.stringify(initial, null, 2), { flag: "wx", mode: 0o600, flush: true });
    }
    text = readFileSync(file, "utf8");
  } catch (cause) {
    throw new Error(`Cannot use ${dataDir} as the data folder: ${(cause as Error).message}`, { cause });
  }
  try {
    return secretsSchema.parse(JSON.parse(text));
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
