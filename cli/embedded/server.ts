import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readEnvironment } from "../environment.ts";
import { say } from "../eval/terminal.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { type Hello, type HostMessage, type Line, LOG_FILE, reachHost, type Welcome } from "./meeting.ts";

export const DATA_FOLDER = ".assay";

/** Where a command sends its requests. */
export interface Server extends Welcome {
  isEmbedded: boolean;
}

export interface Membership {
  server: Promise<Server>;
  /** Rejects when the stack ends. */
  failure(): Promise<never>;
  /** If this command is the last, the stack has stopped by the time this resolves. */
  leave(): Promise<void>;
}

/** No others: a project's DATABASE_URL is its own database, and not one for Assay to migrate. */
const SETTINGS =
  /^(OPENAI_(API_KEY|BASE_URL)|ASSAY_(CONCURRENCY|DEFAULT_MODEL|CALL_TIMEOUT_SECONDS|LEASE_SECONDS|ALLOW_PRIVATE_URLS|LOG_LEVEL))$/;
const POLL_MS = 20;

function startHost(dataDir: string, port: number): ChildProcess {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  writeFileSync(join(dataDir, ".gitignore"), "*\n");
  const log = openSync(join(dataDir, LOG_FILE), "a", 0o600);
  const script = join(PACKAGE_ROOT, "dist", "cli", "host.js");
  // Node would read these before anything else, and only the host's children need them.
  const { NODE_EXTRA_CA_CERTS: certificates = "", ...env } = process.env;
  // Detached, so that Ctrl+C in one command leaves it to the others.
  const host = spawn(process.execPath, [script, dataDir, String(port), certificates], {
    cwd: dataDir,
    env,
    detached: true,
    stdio: ["ignore", log, log],
    windowsHide: true,
  });
  closeSync(log);
  host.unref();
  return host;
}

/** Joins the stack that serves this folder's `.assay`, and starts it if need be. */
export function joinEmbedded(
  folder: string,
  { role, port = 0 }: { role: Hello["role"]; port?: number },
): Membership {
  const dataDir = join(folder, DATA_FOLDER);
  const stopped = (): Error =>
    new Error(`The embedded server stopped. ${join(dataDir, LOG_FILE)} may say why.`);
  const settings = Object.fromEntries(
    Object.entries(readEnvironment())
      .filter(([name]) => SETTINGS.test(name))
      .sort(),
  );
  let line: Line | undefined;

  async function reach(): Promise<Line> {
    let host: ChildProcess | undefined;
    for (;;) {
      const reached = await reachHost(dataDir);
      reached?.line.send({ secret: reached.secret, role, settings } satisfies Hello);
      if (reached) return reached.line;
      if (host?.exitCode || host?.signalCode) throw stopped();
      // One that ends well has found another in its place.
      if (!host || host.exitCode === 0) host = startHost(dataDir, port);
      await sleep(POLL_MS);
    }
  }

  let reaching = reach();
  let hasLeft = false;
  async function welcome(): Promise<Server> {
    line = await reaching;
    for (;;) {
      const message = (await line.receive()) as HostMessage | undefined;
      if (hasLeft) throw stopped();
      // It was stopping when this command came.
      if (!message) line = await (reaching = reach());
      else if ("failure" in message) throw new Error(message.failure);
      else if ("note" in message) say(message.note);
      else return { ...message, isEmbedded: true };
    }
  }

  const server = welcome();
  // The command may find a mistake of its own first.
  server.catch(() => undefined);
  return {
    server,
    failure: async () => {
      await line?.closed;
      throw stopped();
    },
    async leave() {
      hasLeft = true;
      const reached = await reaching.catch(() => undefined);
      reached?.socket.end();
      await reached?.closed;
    },
  };
}
