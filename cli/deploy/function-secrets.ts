import { generateKeyPairSync, randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSettings } from "../../supabase/functions/_shared/settings.ts";
import type { Secrets } from "../../supabase/local/process/secrets.ts";
import { loadSecrets } from "../secrets.ts";
import type { Project } from "./project.ts";

export const SIGNING_KEY_FILE = "signing-key.json";

export type FunctionSecrets = Record<string, string> & { ASSAY_WORKER_SECRET: string };

/** The folder's keys under the user's settings, checked as the functions will check them. */
export function functionSecrets(
  folder: string,
  project: Project,
  given: Record<string, string>,
  fromBackup: Secrets | undefined,
): FunctionSecrets {
  const { workerSecret, encryptionKey } = loadSecrets(folder, fromBackup);
  const wanted = {
    ASSAY_WORKER_SECRET: workerSecret,
    ASSAY_ENCRYPTION_KEY: encryptionKey,
    ASSAY_SIGNING_KEY: loadSigningKey(join(folder, SIGNING_KEY_FILE)),
    ...given,
  };
  if (fromBackup && fromBackup.encryptionKey !== wanted.ASSAY_ENCRYPTION_KEY) {
    throw new Error(`The backup's encryption key is not the one of ${folder}. Name a new folder with --out.`);
  }
  // Supabase gives the functions these three itself.
  const keys = JSON.stringify({ default: project.publishableKey });
  const injected = { SUPABASE_URL: project.url, SUPABASE_PUBLISHABLE_KEYS: keys, SUPABASE_SECRET_KEYS: keys };
  const read = readSettings({ ...wanted, ...injected });
  const used = Object.entries(wanted).filter(([name]) => name in read);
  return { ...Object.fromEntries(used), ASSAY_WORKER_SECRET: read.ASSAY_WORKER_SECRET };
}

function loadSigningKey(file: string): string {
  if (!existsSync(file)) {
    const jwk = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" });
    const key = { ...jwk, kid: randomUUID(), alg: "ES256", use: "sig", key_ops: ["sign", "verify"] };
    writeFileSync(file, JSON.stringify(key), { flag: "wx", mode: 0o600, flush: true });
  }
  return readFileSync(file, "utf8").replace(/\s/g, "");
}
