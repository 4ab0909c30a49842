import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "./database.ts";

const INTERVAL_MS = 3_000;
/** Between its steps, so that whoever has waited for one gets in before the next. */
const PAUSE_MS = 10;
const TURN = { kind: "maintenance", caller: undefined };
const WAL_BYTES_PER_CHECKPOINT = 16 * 1024 * 1024;

// Autovacuum's own rules, with higher thresholds: here everyone waits for each, and then for the plans that it ends.
const OVERDUE_TABLES = `
  select s.relid::regclass::text as name, due.vacuum
  from pg_stat_user_tables s
  join pg_class c on c.oid = s.relid,
  lateral (select
    greatest(s.n_dead_tup, s.n_ins_since_vacuum) > 5000 + 0.2 * c.reltuples as vacuum,
    s.n_live_tup > 200 + 2 * c.reltuples as analyze) due
  where due.vacuum or due.analyze`;

const WAL_SINCE_CHECKPOINT = `select pg_current_wal_insert_lsn() - redo_lsn as bytes from pg_control_checkpoint()`;

/** PGlite has no background workers, so nothing else vacuums, analyses or checkpoints. Returns a stopper. */
export function scheduleMaintenance(database: Database): () => void {
  let stopped = false;
  const run = (text: string): ReturnType<Database["query"]> =>
    sleep(PAUSE_MS).then(() => database.exclusive(async () => (stopped ? [] : database.query(text)), TURN));

  async function maintain(): Promise<void> {
    await run("select pg_stat_force_next_flush()");
    for (const table of await run(OVERDUE_TABLES)) {
      if (table.vacuum) await run(`vacuum ${String(table.name)}`);
      await run(`analyze ${String(table.name)}`);
    }
    const [wal] = await run(WAL_SINCE_CHECKPOINT);
    if (Number(wal?.bytes) > WAL_BYTES_PER_CHECKPOINT) await run("checkpoint");
  }

  function scheduleNext(): void {
    if (stopped) return;
    setTimeout(() => {
      maintain()
        .catch((error: unknown) => console.error("Database maintenance failed:", error))
        .finally(scheduleNext);
    }, INTERVAL_MS);
  }

  scheduleNext();
  return () => {
    stopped = true;
  };
}
