import { randomUUID } from "node:crypto";
import { administer, startMigratedPostgres } from "../../scripts/lib/postgres.mjs";

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

/** Vitest's global setup for the `postgres` project: one cluster for the whole run. */
export async function setup(): Promise<() => void> {
  const { url, stop } = await startMigratedPostgres();
  process.env.ASSAY_TEST_POSTGRES_URL = url;
  return stop;
}

/** A migrated database for one stack: a copy in the run's cluster or, without one, a cluster of its own. */
export async function createPostgresDatabase({ migrated = true } = {}): Promise<TestDatabase> {
  const template = process.env.ASSAY_TEST_POSTGRES_URL;
  if (!template) {
    const { url, stop } = await startMigratedPostgres();
    return { url, drop: async () => stop() };
  }
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const source = migrated ? new URL(template).pathname.slice(1) : "template0";
  await administer(template, `create database ${name} template ${source}`);
  return {
    url: new URL(`/${name}`, template).href,
    drop: () => administer(template, `drop database ${name} with (force)`),
  };
}
