import { type Db, serviceClient } from "./db/client.ts";
import type { Upload, UploadReading } from "./domain/files/table.ts";
import { type Connection, platformConnections } from "./llm/connection.ts";
import { type Environment, readSettings, type Settings } from "./settings.ts";

/** The parts that a function is built from. */
export interface Runtime {
  settings: Settings;
  /** Holds the secret key: for the queue, the ledger and key storage, never for a user's content. */
  service: Db;
  platform: Connection[];
  /** Keeps work alive after the answer has been sent. */
  waitUntil: (work: Promise<unknown>) => void;
  /** Aborts when the process is about to end. From then on, no new work is taken. */
  stopping: AbortSignal;
  /** Where there are threads, reads an upload on one. */
  readAside?: (upload: Upload) => Promise<UploadReading>;
}

export function createRuntime(
  environment: Environment,
  waitUntil: Runtime["waitUntil"],
  stopping: AbortSignal,
): Runtime {
  const settings = readSettings(environment);
  return {
    settings,
    service: serviceClient(settings),
    platform: platformConnections(settings),
    waitUntil,
    stopping,
  };
}
