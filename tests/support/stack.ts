import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SupabaseClient } from "@supabase/supabase-js";
import { envWithoutSettings, launchAssay } from "../../scripts/lib/launch.mjs";
import { runAssay } from "./command.ts";
import { copyMigratedPglite } from "./pglite.ts";
import { createPostgresDatabase } from "./postgres.ts";
import { createTestClient, signUpUser, type User } from "./user.ts";

export type { User } from "./user.ts";

type Env = Record<string, string | undefined>;
type Row = Record<string, unknown>;

export interface StackOptions {
  database?: "pglite" | "postgres";
  env?: Env;
  /** Another copy of the built package to run, in place of this checkout. */
  root?: string;
  /** A backup to start from, in place of an empty database. */
  restoreFrom?: string;
  /** Writes the data folder that PGlite starts from. */
  fillDataDir?: (dataDir: string) => void;
}

export interface Stack {
  url: string;
  publishableKey: string;
  secretKey: string;
  dataDir: string;
  database: "pglite" | "postgres";
  databaseUrl: string | undefined;
  pid(): number;
  /** Everything printed so far, over all restarts. */
  output(): string;
  /** One statement, as the superuser. */
  sql(text: string, parameters?: unknown[]): Promise<Row[]>;
  anonymous(): SupabaseClient;
  service(): SupabaseClient;
  signUp(email?: string): Promise<User>;
  /** On the same port and data. `env` is laid over the settings so far. */
  restart(options?: {
    signal?: "SIGTERM" | "SIGKILL";
    env?: Env;
    whileStopped?: () => Promise<void>;
  }): Promise<void>;
  stop(): Promise<void>;
}

/** Runs the real `assay start` on a free port, with data of its own and none of the developer's settings. */
export async function startStack(options: StackOptions = {}): Promise<Stack> {
  const database =
    options.database ?? (process.env.ASSAY_TEST_DATABASE === "postgres" ? "postgres" : "pglite");
  const dataDir = await mkdtemp(join(tmpdir(), "assay-test-"));
  const postgres =
    database === "postgres" ? await createPostgresDatabase({ migrated: !options.restoreFrom }) : undefined;
  if (!postgres && !options.restoreFrom) await (options.fillDataDir ?? copyMigratedPglite)(dataDir);

  let env = {
    ...envWithoutSettings(),
    ASSAY_AUTH_ATTEMPTS: "100000",
    // Nearly every test signs a user up, and a hash at the real cost takes a tenth of a second.
    LITE_AUTH_BCRYPT_COST: "4",
    DATABASE_URL: postgres?.url,
    ...options.env,
  };
  if (options.restoreFrom) {
    const { code, stderr } = await runAssay(["restore", options.restoreFrom, "--data", dataDir], {
      env,
      root: options.root,
    });
    if (code !== 0) throw new Error(stderr);
  }
  let output = "";
  const launch = (port: string) =>
    launchAssay({
      args: ["--port", port, "--data", dataDir],
      env,
      cwd: dataDir,
      root: options.root,
      onOutput: (text: string) => (output += text),
    });
  let assay = launch("0");

  async function stop(): Promise<void> {
    await assay.stop();
    await assay.ended;
    await postgres?.drop();
    await rm(dataDir, { recursive: true, force: true });
  }

  const url = await assay.ready.catch(async (error: Error) => {
    await stop();
    throw error;
  });
  const { publishableKey, secretKey } = await readDataFile(dataDir, "secrets.json");

  return {
    url,
    publishableKey,
    secretKey,
    dataDir,
    database,
    databaseUrl: postgres?.url,
    pid: () => assay.pid,
    output: () => output,
    sql: (text, parameters) => runSql(dataDir, text, parameters),
    anonymous: () => createTestClient(url, publishableKey),
    service: () => createTestClient(url, secretKey),
    signUp: (email) => signUpUser(url, publishableKey, email),
    async restart({ signal, env: changes, whileStopped } = {}) {
      await assay.stop(signal);
      await whileStopped?.();
      env = { ...env, ...changes };
      assay = launch(new URL(url).port);
      await assay.ready;
    },
    stop,
  };
}

export async function readDataFile(dataDir: string, name: string): Promise<Record<string, string>> {
  return JSON.parse(await readFile(join(dataDir, name), "utf8"));
}

async function runSql(dataDir: string, text: string, parameters?: unknown[]): Promise<Row[]> {
  const { url, secret } = await readDataFile(dataDir, "control.json");
  const response = await fetch(`${url}/sql`, {
    method: "POST",
    headers: { Authorization: `Bearer ${secret}` },
    body: JSON.stringify({ text, parameters }),
  });
  const { rows, message, code } = await response.json();
  if (!response.ok) throw Object.assign(new Error(message), { code });
  return rows;
}
