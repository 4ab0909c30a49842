import type { PgliteConnection } from "@supabase/lite/pglite";
import type { PostgresConnection } from "@supabase/lite/postgres";

export type Connection = PgliteConnection | PostgresConnection;
export type Row = Record<string, unknown>;

/** Whose request some work is for. Work of one kind takes about as long. */
export interface Turn {
  kind: string;
  caller: string | undefined;
}

/** What the rest of this process needs of PGlite or of a PostgreSQL server. */
export interface Database {
  connection: Connection;
  /** Runs work that uses the connection. All such work must come through here. */
  exclusive: <T>(work: () => Promise<T>, turn?: Turn) => Promise<T>;
  /** Within `exclusive`: lets other work use the connection until `pending` settles, if that is safe. */
  standAside: <T>(pending: Promise<T>) => Promise<T>;
  /** Within `exclusive`: runs one statement as the database's owner. */
  query: (text: string, parameters?: unknown[]) => Promise<Row[]>;
  /** Runs work on a connection whose statements all share one session. */
  inOneSession: (work: (connection: Connection) => Promise<void>) => Promise<void>;
  close: () => Promise<void>;
}
