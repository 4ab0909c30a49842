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
  settings: Settings;
  secrets: Secrets;
}

/**
 * Three processes, because PGlite blocks the event loop of its own: pages must not wait for a query, and a
 * model's measured latency must not include one. They load side by side, and are configured in turn.
 */
export class LocalStack {
  readonly #gateway = new Child("gateway");
  readonly #functions = new Child("functions");
  readonly #database = new Child("database");

  /** Resolves with the gateway's address once everything answers. */
  async start({ host, port, dataDir, settings, secrets }: StackOptions): Promise<string> {
    const isPersonal = isLoopback(host) && !settings.publicUrl;
    const gateway = await this.#gateway.ask<GatewayListening>({
      host,
      port,
      isPersonal,
      publicUrl: settings.publicUrl,
      webDir: join(PACKAGE_ROOT, "dist", "web"),
      publishableKey: secrets.publishableKey,
      authAttempts: settings.authAttempts,
      withSandbox: !settings.forFunctions.OPENAI_API_KEY,
    } satisfies GatewayConfig);
    const siteUrl = settings.publicUrl ?? gateway.url;
    const database = await this.#database.ask<Listening>({
      dataDir,
      databaseUrl: settings.databaseUrl,
      siteUrl,
      signIn: settings.signIn,
      isPersonal,
      secrets,
    } satisfies DatabaseConfig);
    const functions = await this.#functions.ask<Listening>({
      env: functionsEnv(
        settings,
        secrets,
        { supabaseUrl: database.url, siteUrl, sandboxUrl: gateway.sandboxUrl },
        isPersonal,
      ),
    } satisfies FunctionsConfig);
    await this.#gateway.ask<null>({
      databaseUrl: database.url,
      functionsUrl: functions.url,
    } satisfies Upstreams);
    return gateway.url;
  }

  /** Rejects with the cause as soon as any process ends. */
  failure(): Promise<never> {
    return Promise.race([this.#gateway.failure(), this.#functions.failure(), this.#database.failure()]);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#gateway.stop(), this.#functions.stop()]);
    await this.#database.stop();
  }
}
