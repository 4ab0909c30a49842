import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createPgliteConnection, PGlite, type PgliteConnection } from "@supabase/lite/pglite";
import type { Database, Row } from "./database.ts";
import { dropUnusedParsers } from "./fewer-parsers.ts";
import { keepJsonAside } from "./json-answers.ts";
import { scheduleMaintenance } from "./maintenance.ts";
import { Mutex } from "../process/mutex.ts";
import { limitParameters } from "./parameter-limit.ts";
import { ShortFirst } from "./short-first.ts";
import { NUMERIC, parseNumeric, parseTimestamp, TIMESTAMPTZ } from "./value-formats.ts";

const SERVER_SETTINGS = ["timezone=UTC", "max_wal_size=64MB", "min_wal_size=32MB"];
/** Everyone waits while a table is analysed, so it goes by 3,000 rows and not by 30,000. */
const SMALL_SAMPLE = "default_statistics_target=10";
/** Setting up the usual 128 MB takes a tenth of a second. */
const SMALL_CACHE = "shared_buffers=32MB";

/** The embedded database. It has one session, so its users take turns or they would share a transaction. */
export async function openPglite(dataDir: string, isBrief = false): Promise<Database> {
  const connection = await connect(join(dataDir, "pglite"), [
    ...SERVER_SETTINGS,
    SMALL_SAMPLE,
    ...(isBrief ? [SMALL_CACHE] : []),
  ]);
  const { driver } = connection;
  const mutex = new Mutex();
  const turns = new ShortFirst(mutex);
  limitParameters(driver);
  const send = driver.query.bind(driver);
  driver.query = <Result>(text: string, parameters?: unknown[], options?: object) =>
    keepJsonAside(
      text,
      (statement) => send<Result>(statement, parameters, options),
      ({ rows }) => rows as Row[],
    );
  await dropUnusedParsers(driver);

  const database: Database = {
    connection,
    exclusive: (work, turn) => turns.run(work, turn),
    standAside: (pending) => (driver.isInTransaction() ? pending : mutex.releaseDuring(pending)),
    query: async (text, parameters) => (await driver.query<Row>(text, parameters)).rows,
    inOneSession: (work) => mutex.run(() => work(connection)),
    close: () => {
      stopMaintenance();
      return mutex.run(() => connection.close());
    },
  };
  const stopMaintenance = scheduleMaintenance(database);
  return database;
}

async function connect(folder: string, settings: string[]): Promise<PgliteConnection> {
  // A first start that is cut short leaves half a cluster, which holds no data and cannot be opened.
  const unfinished = `${folder}.unfinished`;
  if (existsSync(unfinished)) await rm(folder, { recursive: true, force: true });
  if (!existsSync(folder)) await writeFile(unfinished, "");

  const connection = await createPgliteConnection({
    url: folder,
    pgliteOptions: {
      startParams: [...PGlite.defaultStartParams, ...settings.flatMap((setting) => ["-c", setting])],
      parsers: { [TIMESTAMPTZ]: parseTimestamp, [NUMERIC]: parseNumeric },
    },
  });
  try {
    await connection.driver.waitReady;
  } catch (cause) {
    const advice =
      "Restore a backup into a new data folder, or move that one aside to start without its data.";
    throw new Error(
      `The database in ${folder} cannot be opened and may be damaged: ${String(cause)}. ${advice}`,
      {
        cause,
      },
    );
  }
  await rm(unfinished, { force: true });
  return connection;
}
