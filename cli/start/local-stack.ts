import { join } from "node:path";
import { isLoopback } from "../../supabase/local/process/loopback.ts";
import type {
  DatabaseConfig,
  FunctionsConfig,
  GatewayConfig,
  GatewayListening,
  Listening,
  Upstreams,
} from "../../supabase/local/process/messages.ts";
import type { Secrets } from "../../supabase/local/process/secrets.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import type { Settings } from "../settings.ts";
import { Child } from "./child.ts";
import { functionsEnv } from "./functions-env.ts";

interface StackOptions {
  host: string;
  port: number;
  dataDir: string;
  settings: Omit<Settings, "forFunctions">;
  secrets: Secrets;
  isBrief?: boolean;
}

interface Opened {
  secrets: Secrets;
  isPersonal: boolean;
  urls: { supabaseUrl: string; siteUrl: string; sandboxUrl: string };
}

/**
 * Three processes, because PGlite blocks the event loop of its own: pages must not wait for a query, and a
 * model's measured latency must not include one. They load side by side, and are configured in turn.
 */
export class LocalStack {
  readonly #database = new Child("database");
  readonly #gateway = new Child("gateway");
  #functions: Child | undefined;
  #hasServed = false;
  #opened: Opened | undefined;
  #onFailure: (error: unknown) => void = () => undefined;
  readonly #failed = new Promise<never>((_, reject) => (this.#onFailure = reject));

  constructor() {
    this.#failed.catch(() => undefined);
    for (const child of [this.#database, this.#gateway]) child.failure().catch(this.#onFailure);
  }

  /** Takes the port and opens the database. Resolves with the gateway's address, which answers after `serve`. */
  async open({ host, port, dataDir, settings, secrets, isBrief }: StackOptions): Promise<string> {
    const isPersonal = isLoopback(host) && !settings.publicUrl;
    const { url, sandboxUrl } = await this.#gateway.ask<GatewayListening>({
      host,
      port,
      isPersonal,
      publicUrl: settings.publicUrl,
      webDir: join(PACKAGE_ROOT, "dist", "web"),
      publishableKey: secrets.publishableKey,
      authAttempts: settings.authAttempts,
    } satisfies GatewayConfig);
    // Only now, so that on two cores it does not hold up the database, which takes longest.
    this.#functions = new Child("functions");
    const siteUrl = settings.publicUrl ?? url;
    const database = await this.#database.ask<Listening>({
      dataDir,
      databaseUrl: settings.databaseUrl,
      siteUrl,
      signIn: settings.signIn,
      isPersonal,
      isBrief,
      secrets,
    } satisfies DatabaseConfig);
    this.#opened = { secrets, isPersonal, urls: { supabaseUrl: database.url, siteUrl, sandboxUrl } };
    return url;
  }

  /** Runs the functions with these settings, in place of any that run already. */
  async serve(settings: Settings["forFunctions"], scheduleDelayMs = 0): Promise<void> {
    if (!this.#opened || !this.#functions) throw new Error("The stack is not open.");
    const { secrets, urls, isPersonal } = this.#opened;
    if (this.#hasServed) {
      const earlier = this.#functions;
      this.#functions = new Child("functions");
      await earlier.stop();
    }
    this.#hasServed = true;
    const functions = this.#functions;
    const { url } = await functions.ask<Listening>({
      env: functionsEnv(settings, secrets, urls, isPersonal),
      scheduleDelayMs,
    } satisfies FunctionsConfig);
    functions.failure().catch((error: unknown) => {
      if (functions === this.#functions) this.#onFailure(error);
    });
    await this.#gateway.ask<null>({ databaseUrl: urls.supabaseUrl, functionsUrl: url } satisfies Upstreams);
  }

  /** Rejects with the cause as soon as any process ends. */
  failure(): Promise<never> {
    return this.#failed;
  }

  async stop(): Promise<void> {
    await Promise.all([this.#gateway.stop(), this.#functions?.stop()]);
    await this.#database.stop();
  }
}
