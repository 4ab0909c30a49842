/** What `assay start` and its child processes tell each other, as lines of JSON on stdin and stdout. */
import type { Secrets } from "./secrets.ts";

/** Marks a line of a child's stdout as an answer rather than as log output. */
export const ANSWER_PREFIX = "@assay ";

export type Answer<T> = { value: T } | { failure: string };

export interface Listening {
  url: string;
}

export interface SmtpSettings {
  url: string;
  from: string;
}

export interface SignInSettings {
  smtp: SmtpSettings | undefined;
  google: { clientId: string; secret: string } | undefined;
  confirmEmail: boolean;
}

export interface DatabasePort {
  /** Of the process that this one replaces. */
  port?: number;
}

export interface DatabaseConfig {
  /** It serves an evaluation file: nobody signs up, and a quick start counts for more than a large cache. */
  isBrief?: boolean;
  dataDir: string;
  databaseUrl: string | undefined;
  siteUrl: string;
  signIn: SignInSettings;
  isPersonal: boolean;
  secrets: Secrets;
  /** A backup to load first, into a database that is still empty. */
  restoreFrom?: string;
  /** Refuse a database that Assay has never used, rather than set it up. */
  mustExist?: boolean;
  /** Statements to run as the owner, before any request is served. */
  runFirst?: string[];
}

export interface FunctionsConfig {
  env: Record<string, string>;
  scheduleDelayMs: number;
}

export interface GatewayConfig {
  host: string;
  port: number;
  isPersonal: boolean;
  publicUrl: string | undefined;
  webDir: string;
  publishableKey: string;
  authAttempts: number;
  /** Of the process that this one replaces. */
  sandboxPort?: number;
}

export interface GatewayListening extends Listening {
  sandboxUrl: string;
}

export interface Upstreams {
  databaseUrl: string;
  functionsUrl: string;
}
