import type { SupabaseClient } from "@supabase/supabase-js";
import { listCalls } from "./calls.ts";
import { withoutSchema } from "./catalogue.ts";
import { findings, harmDone, mentionsAny } from "./harm.ts";
import type { Tenant } from "./populate.ts";
import { type Change, changesSinceBaseline, takeBaseline } from "./probe.ts";
import { allIdsOf, apiOutsiders, sampleRow, type Scene } from "./scene.ts";
import { isDeclared, isHiddenFrom, outsiderWrites, ownWrites } from "./sweep-tables.ts";
import type { Write } from "./writes.ts";

// Unlike the statements of the sweep in SQL, these requests commit.

const SCHEMA_NOT_EXPOSED = "PGRST106";

export function inSchemaOf(client: SupabaseClient, name: string) {
  return client.schema(name.split(".")[0]);
}

function secretsOf(scene: Scene): string[] {
  return [scene.owner.marker, scene.owner.email, ...allIdsOf(scene, scene.owner)];
}

async function collectChanges({ stack }: Scene): Promise<Change[]> {
  const changes = await changesSinceBaseline(stack);
  if (changes.length > 0) await takeBaseline(stack);
  return changes;
}

/** A request that fails is rolled back, and comparing every table takes longer than the requests do. */
export async function changesAfter(scene: Scene, answers: Array<{ error: unknown }>): Promise<Change[]> {
  return answers.every(({ error }) => error) ? [] : collectChanges(scene);
}

/** SQL tries each column. Here, it is enough to try a plain one and those that say where a row belongs. */
function isTelling({ relation, command, values }: Write): boolean {
  if (command !== "update") return true;
  const plain = relation.columns.find(({ type }) => type !== "uuid");
  return Object.keys(values).length > 1 || plain?.name in values;
}

/** Aims each write at one row: that of `target`, by its primary key. Answers what changed in each table. */
export async function sendWrites(scene: Scene, client: SupabaseClient, writes: Write[], target: Tenant) {
  const changed = new Map<string, Change[]>();
  for (const table of scene.relations.filter((relation) => !relation.isView)) {
    const row = sampleRow(scene, table.name, target) ?? {};
    const key = Object.fromEntries(table.primaryKey.map((column) => [column, row[column]]));
    const answers = [];
    for (const { command, values } of writes.filter(
      (write) => write.relation === table && isTelling(write),
    )) {
      const from = () => inSchemaOf(client, table.name).from(withoutSchema(table.name));
      if (command === "insert") answers.push(await from().insert(values));
      if (command === "update") answers.push(await from().update(values).match(key));
      if (command === "delete") answers.push(await from().delete().match(key));
      // Who is turned away at the door gets no further with other values.
      if (answers.at(-1).error?.code.startsWith("PGRST30")) break;
    }
    changed.set(table.name, await changesAfter(scene, answers));
  }
  return changed;
}

export async function sweepApiReads(scene: Scene): Promise<string[]> {
  const found = [];
  for (const name of [...scene.relations.map((relation) => relation.name), "auth.users"]) {
    for (const { who, tenant, client } of apiOutsiders(scene)) {
      const { data, error } = await inSchemaOf(client, name).from(withoutSchema(name)).select();
      const seesHidden = data?.length > 0 && isHiddenFrom(name, tenant !== null);
      if (seesHidden || mentionsAny([data, error], secretsOf(scene))) found.push(`${name}: ${who} reads it`);
    }
  }
  return findings(found);
}

export async function sweepApiWrites(scene: Scene): Promise<string[]> {
  const writes = outsiderWrites(scene);
  const updates = writes.filter((write) => write.command === "update");
  const found = [];
  for (const { who, tenant, client } of apiOutsiders(scene)) {
    const atOwner = await sendWrites(scene, client, writes, scene.owner);
    const moves =
      tenant === scene.stranger
        ? await sendWrites(
            scene,
            client,
            updates.filter(({ values }) => "workspace_id" in values),
            tenant,
          )
        : [];
    for (const [table, changes] of [...atOwner, ...moves]) {
      const harm = harmDone(scene, tenant, changes);
      if (harm) found.push(`${table}: a write by ${who} ${harm}`);
    }
  }
  return findings(found);
}

export async function sweepApiOwnWrites(scene: Scene): Promise<string[]> {
  const undeclared = ownWrites(scene).filter((write) => !isDeclared(write));
  const changed = await sendWrites(scene, scene.owner.db, undeclared, scene.owner);
  return findings(
    [...changed].map(([table, changes]) => changes.length > 0 && `${table}: the owner writes it`),
  );
}

/** SQL tries every mix of ids. A request is slow, so here each function gets an even spread of them. */
function spread<Item>(items: Item[]): Item[] {
  const step = Math.ceil(items.length / 6);
  return items.filter((_, index) => index % step === 0);
}

/** Calls one function with the owner's ids. */
export async function sendCalls(scene: Scene, client: SupabaseClient, name: string) {
  const routines = scene.routines.filter((routine) => routine.name === name);
  const answers = [];
  for (const { args } of spread(listCalls({ ...scene, routines }, [scene.owner]))) {
    const { data, error, status } = await inSchemaOf(client, name).rpc(withoutSchema(name), args);
    answers.push({ args, data, error });
    // No other arguments would get further than this.
    const isShut = error?.message === `permission denied for function ${withoutSchema(name)}`;
    if (isShut || status === 401 || error?.code === SCHEMA_NOT_EXPOSED) break;
  }
  return answers;
}

export async function sweepApiCalls(scene: Scene): Promise<string[]> {
  const secrets = secretsOf(scene);
  const found = [];
  for (const { name } of scene.routines) {
    for (const { who, tenant, client } of apiOutsiders(scene)) {
      const answers = await sendCalls(scene, client, name);
      for (const { args, data, error } of answers) {
        const unsent = secrets.filter((secret) => !mentionsAny(args, [secret]));
        if (mentionsAny([data, error], unsent))
          found.push(`${name}: a call by ${who} leaks the owner's data`);
      }
      const harm = harmDone(scene, tenant, await changesAfter(scene, answers));
      if (harm) found.push(`${name}: a call by ${who} ${harm}`);
    }
  }
  return findings(found);
}
