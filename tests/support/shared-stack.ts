import { rmSync } from "node:fs";
import { type Provider, startProvider } from "./provider/server.ts";
import { type Stack, startStack } from "./stack.ts";

export interface Product {
  stack: Stack;
  provider: Provider;
}

const EACH_TABLE = `for name in select format('%I.%I', schemaname, tablename) from pg_tables
  where schemaname in ('auth', 'public')`;

const REMEMBER_ROWS = `
  do $$ declare name text; begin
    create schema pristine;
    create table pristine.rows (source text, content jsonb);
    ${EACH_TABLE} loop
      execute format('insert into pristine.rows select %L, jsonb_agg(t) from %s t having count(*) > 0', name, name);
    end loop;
  end $$`;

const RESTORE_ROWS = `
  do $$ declare name text; begin
    set local session_replication_role = replica;
    ${EACH_TABLE} loop
      execute format('delete from %s', name);
    end loop;
    for name in select source from pristine.rows loop
      execute format('insert into %1$s overriding system value
        select r.* from pristine.rows, jsonb_populate_recordset(null::%1$s, content) r where source = %1$L', name);
    end loop;
  end $$`;

const WORK_IN_HAND = `select from leases union all select from runs where status = 'in_progress'`;

/** Left by this process's last file. Vitest keeps modules loaded from one file to the next. */
let spare: Product | undefined;

export async function startProduct(env = {}): Promise<Product> {
  const provider = await startProvider();
  const connection = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url };
  return { provider, stack: await startStack({ env: { ...connection, ...env } }) };
}

export async function stopProduct({ stack, provider }: Product): Promise<void> {
  await stack.stop();
  await provider.close();
}

/** A product with the default settings and a new database's rows. `giveBack` keeps it for the next file. */
export async function borrowProduct(): Promise<Product & { giveBack(): Promise<void> }> {
  const product = spare ?? (await startShared());
  spare = undefined;
  const { stack, provider } = product;
  const pid = stack.pid();

  async function giveBack(): Promise<void> {
    // A restart may have changed the settings, and work in hand would reach the next file's provider.
    if (stack.pid() !== pid || (await stack.sql(WORK_IN_HAND)).length > 0) return stopProduct(product);
    await stack.sql(RESTORE_ROWS);
    provider.reset();
    spare = product;
  }
  return { ...product, giveBack };
}

async function startShared(): Promise<Product> {
  const product = await startProduct();
  await product.stack.sql(REMEMBER_ROWS);
  // Vitest ends its processes with a signal, which would skip the handlers that stop the stack.
  process.once("SIGTERM", () => process.exit());
  process.once("exit", () => rmSync(product.stack.dataDir, { recursive: true, force: true, maxRetries: 5 }));
  return product;
}
