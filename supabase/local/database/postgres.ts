import { setTimeout as sleep } from "node:timers/promises";
import { createPostgresConnection, type PostgresConnection } from "@supabase/lite/postgres";
import type { Database } from "./database.ts";
import { spareRoundTrips } from "./round-trips.ts";
import {
  JSON_TYPE,
  JSONB,
  NUMERIC,
  parseNumeric,
  parseTimestamp,
  serializeJson,
  TIMESTAMPTZ,
} from "./value-formats.ts";

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_SECONDS = 5;

const TYPES = {
  json: { to: JSON_TYPE, from: [JSON_TYPE], serialize: serializeJson, parse: JSON.parse },
  jsonb: { to: JSONB, from: [JSONB], serialize: serializeJson, parse: JSON.parse },
  numeric: { to: NUMERIC, from: [NUMERIC], serialize: String, parse: parseNumeric },
  timestamptz: { to: TIMESTAMPTZ, from: [TIMESTAMPTZ], serialize: String, parse: parseTimestamp },
};

/** A PostgreSQL server. Each transaction has a connection of its own, so nobody needs to take turns. */
export async function openPostgres(url: string): Promise<Database> {
  const connection = connect(url, POOL_SIZE);
  await checkReachable(connection, url);
  spareRoundTrips(connection);
  return {
    connection,
    exclusive: (work) => work(),
    standAside: (pending) => pending,
    query: (text, parameters = []) => connection.driver.unsafe(text, parameters),
    inOneSession: async (work) => {
      const session = connect(url, 1);
      try {
        await work(session);
      } finally {
        await session.close();
      }
    },
    close: () => connection.driver.end({ timeout: 2 }),
  };
}

function connect(url: string, max: number): PostgresConnection {
  return createPostgresConnection({
    url,
    postgresOptions: {
      max,
      types: TYPES,
      connect_timeout: CONNECT_TIMEOUT_SECONDS,
      onnotice: () => undefined,
    },
  });
}

async function checkReachable(connection: PostgresConnection, url: string): Promise<void> {
  // The driver reconnects for ever to a port that accepts and hangs up, so its own time-out is not enough.
  const silence = sleep(CONNECT_TIMEOUT_SECONDS * 1000).then(() => Promise.reject(new Error("no answer")));
  try {
    await Promise.race([connection.driver`select 1`, silence]);
  } catch (cause) {
    const { host, pathname } = new URL(url);
    // Failing on each of a host's addresses gives a code and no message.
    const { message, code = "" } = cause as Error & { code?: string };
    throw new Error(`Cannot connect to DATABASE_URL (${host}${pathname}): ${message || code}`, { cause });
  }
}
