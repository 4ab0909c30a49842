import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isLoopback } from "../../supabase/local/process/loopback.ts";
import type {
  DatabaseConfig,
  DatabasePort,
  FunctionsConfig,
  GatewayConfig,
  GatewayListening,
  Listening,
  Upstreams,
} from "../../supabase/local/process/messages.ts";
import type { Secrets } from "../../supabase/local/process/secrets.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import type { Settings } from "../settings.ts";
import { functionsEnv } from "./functions-env.ts";
import { KeptChild } from "./kept-child.ts";

const FINISH_TIMEOUT_MS = 10_000;

interface StackOptions {
  host: string;
  port: number;
  dataDir: string;
  settings: Omit<Settings, "forFunctions">;
  secrets: Secrets;
  runFirst?: string[];
}

interface Opened {
  secrets: Secrets;
  isPersonal: boolean;
  /** Rejects when the database cannot be opened. */
  ready: Promise<unknown>;
  urls: { supabaseUrl: string; siteUrl: string; sandboxUrl: string };
}

function portOf(url: string): number {
  return Number(new URL(url).port || 80);
}

/**
 * Three processes, because PGlite blocks the event loop of its own: pages must not wait for a query, and a
 * model's measured latency must not include one. They load side by side, and are configured in turn.
 */
export class LocalStack {
  readonly #database: KeptChild;
  readonly #gateway: KeptChild;
  #functions: KeptChild | undefined;
  #upstreams: Upstreams | undefined;
  #opened: Opened | undefined;
  #wasServed = false;
  #isStopping = false;
  #onFailure: (error: unknown) => void = () => undefined;
  readonly #failed = new Promise<never>((_, reject) => (this.#onFailure = reject));

  /** A brief stack serves an evaluation file. */
  constructor(private readonly isBrief = false) {
    this.#database = new KeptChild("database", isBrief);
    this.#gateway = new KeptChild("gateway");
    this.#failed.catch(() => undefined);
  }

  /** Takes the port and begins to open the database. Resolves with the gateway's address, which answers after `serve`. */
  async open({ host, port, dataDir, settings, secrets, runFirst }: StackOptions): Promise<string> {
    const isPersonal = isLoopback(host) && !settings.publicUrl;
    const gateway: GatewayConfig = {
      host,
      port,
      isPersonal,
      publicUrl: settings.publicUrl,
      webDir: join(PACKAGE_ROOT, "dist", "web"),
      publishableKey: secrets.publishableKey,
      authAttempts: settings.authAttempts,
    };
    const { url, sandboxUrl } = await this.#gateway.ask<GatewayListening>(gateway);
    if (this.#isStopping) throw new Error("The stack was stopped while it started.");
    // Only now, so that on two cores it does not hold up the database, which takes longest.
    this.#functions = new KeptChild("functions", this.isBrief);
    const siteUrl = settings.publicUrl ?? url;
    const { databaseUrl, signIn } = settings;
    const { isBrief } = this;
    const database: DatabaseConfig = { dataDir, databaseUrl, siteUrl, signIn, isPersonal, isBrief, secrets };
    const listening = this.#database.ask<Listening>({} satisfies DatabasePort);
    const ready = this.#database.ask({ ...database, runFirst });
    ready.catch(() => undefined);
    const { url: supabaseUrl } = await listening;
    this.#opened = { secrets, isPersonal, ready, urls: { supabaseUrl, siteUrl, sandboxUrl } };

    // On the same ports, so that the functions carry on with the calls that they hold.
    const reopen = async (): Promise<void> => {
      await this.#database.ask({ port: portOf(supabaseUrl) } satisfies DatabasePort);
      await this.#database.ask(database);
    };
    ready.then(() => this.#database.keep(reopen).catch(this.#onFailure)).catch(() => undefined);
    this.#gateway
      .keep(async () => {
        await this.#gateway.ask({ ...gateway, port: portOf(url), sandboxPort: portOf(sandboxUrl) });
        if (this.#upstreams) await this.#gateway.ask(this.#upstreams);
      })
      .catch(this.#onFailure);
    return url;
  }

  /** Runs the functions with these settings, in place of any that run already. */
  async serve(settings: Settings["forFunctions"], scheduleDelayMs = 0): Promise<void> {
    if (!this.#opened || !this.#functions) throw new Error("The stack is not open.");
    const { secrets, urls, isPersonal, ready } = this.#opened;
    // Their schedule would otherwise begin during a long upgrade. And they take their settings only once.
    if (scheduleDelayMs === 0 || this.#wasServed) await ready;
    this.#wasServed = true;
    if (this.#upstreams) {
      const next = new KeptChild("functions", this.isBrief);
      await this.#finishWork();
      await this.#functions.stop();
      this.#functions = next;
    }
    const functions = this.#functions;
    const config: FunctionsConfig = {
      env: functionsEnv(settings, secrets, urls, isPersonal),
      scheduleDelayMs,
    };
    const setUp = async (): Promise<void> => {
      const { url } = await functions.ask<Listening>(config);
      await ready;
      this.#upstreams = { databaseUrl: urls.supabaseUrl, functionsUrl: url };
      await this.#gateway.ask(this.#upstreams);
    };
    await setUp();
    functions.keep(setUp).catch(this.#onFailure);
  }

  /** Rejects with the cause when a process dies again and again. */
  failure(): Promise<never> {
    return this.#failed;
  }

  /** Waits a little for the calls in flight, unless `hurry` settles first. */
  async stop(hurry: Promise<unknown> = new Promise(() => undefined)): Promise<void> {
    this.#isStopping = true;
    for (const child of [this.#gateway, this.#database]) child.release();
    await Promise.race([this.#finishWork(), hurry]);
    await Promise.all([this.#gateway.stop(), this.#functions?.stop(), this.#database.stop()]);
  }

  async #finishWork(): Promise<void> {
    this.#functions?.release();
    if (!this.#upstreams) return;
    // One that has died has nothing to finish, and one that hangs is killed after this.
    const finished = this.#functions?.ask({}).catch(() => undefined);
    await Promise.race([finished, sleep(FINISH_TIMEOUT_MS, undefined, { ref: false })]);
  }
}
