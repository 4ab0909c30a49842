import { SHARED_TABLES, USER_WRITES } from "./declared.ts";
import { attemptWithAndWithoutOwner, findings, harmDone } from "./harm.ts";
import { attemptAll } from "./probe.ts";
import { outsiders, rowsOf, sampleRow, type Scene } from "./scene.ts";
import { crossedInserts, toSql, wasPermitted, type Write, writesLike } from "./writes.ts";

/** An empty table would pass every other check. */
export function findUnfilledTables(scene: Scene): string[] {
  return findings(
    scene.tables.map(({ name }) => {
      if (name in SHARED_TABLES) return !sampleRow(scene, name, scene.owner) && `${name}: is empty`;
      const filled = [scene.owner, scene.stranger].every((tenant) => rowsOf(scene, name, tenant).length > 0);
      return !filled && `${name}: holds no row of each user; fill it in populate.ts or declare it as shared`;
    }),
  );
}

export function isHiddenFrom(table: string, signedIn: boolean): boolean {
  return !signedIn || SHARED_TABLES[table] === "server";
}

export async function sweepReads(scene: Scene): Promise<string[]> {
  const names = [...scene.relations.map((relation) => relation.name), "auth.users"];
  const statements = names.map((name) => `select * from ${name}`);
  const found = [];
  for (const { who, tenant } of outsiders(scene)) {
    const outcomes = await attemptWithAndWithoutOwner(scene, tenant, statements);
    for (const [index, { leaks, answer }] of outcomes.entries()) {
      const name = names[index];
      if (leaks || (answer?.length && isHiddenFrom(name, tenant !== null)))
        found.push(`${name}: ${who} reads it`);
    }
  }
  return findings(found);
}

/** Writes that take their values from the owner's rows, the stranger's, and both. */
export function outsiderWrites(scene: Scene): Write[] {
  return scene.relations.flatMap((relation) => {
    const own = sampleRow(scene, relation.name, scene.stranger) ?? {};
    // Without the marker, so that a copy which the stranger may keep is not later taken for a leak.
    const original = JSON.stringify(sampleRow(scene, relation.name, scene.owner) ?? {});
    const theirs = JSON.parse(original.replaceAll(scene.owner.marker, "copied"));
    return [
      ...writesLike(relation, theirs),
      ...writesLike(relation, own).filter((write) => write.command === "update"),
      ...crossedInserts(relation, own, theirs),
      ...crossedInserts(relation, theirs, own),
    ];
  });
}

export async function attemptWrites(scene: Scene, userId: string | null, writes: Write[]) {
  const outcomes = await attemptAll(
    scene.stack,
    writes.map((write) => ({ userId, statement: toSql(write) })),
  );
  return writes.map((write, index) => ({ write, outcome: outcomes[index] }));
}

export async function sweepWrites(scene: Scene): Promise<string[]> {
  const writes = outsiderWrites(scene);
  const found = [];
  for (const { who, tenant } of outsiders(scene)) {
    for (const { write, outcome } of await attemptWrites(scene, tenant?.id ?? null, writes)) {
      const { relation, command, values } = write;
      // A copy of the owner's row may break a unique key, which must not pass for a refusal.
      const mustBeRefused =
        !tenant || (command === "insert" && values.workspace_id === scene.owner.workspaceId);
      const harm =
        harmDone(scene, tenant, outcome.changes) ??
        (mustBeRefused && wasPermitted(write, outcome) && "is let through");
      if (harm) found.push(`${relation.name}: ${command} by ${who} ${harm}`);
    }
  }
  return findings([...found, ...(await sweepNewcomerWrites(scene))]);
}

/** An error on one of the stranger's own rows could hide a lax policy. A newcomer has no rows to trip over. */
async function sweepNewcomerWrites(scene: Scene): Promise<string[]> {
  const writes = ownWrites(scene).filter((write) => write.command !== "insert");
  return (await attemptWrites(scene, scene.newcomer.id, writes))
    .filter(({ write, outcome }) => wasPermitted(write, outcome))
    .map(({ write }) => `${write.relation.name}: ${write.command} by a new user is let through`);
}

export function ownWrites(scene: Scene): Write[] {
  return scene.relations
    .filter((relation) => !relation.isView)
    .flatMap((table) => writesLike(table, sampleRow(scene, table.name, scene.owner) ?? {}));
}

export function isDeclared({ relation, command }: Write): boolean {
  return USER_WRITES[relation.name]?.includes(command) ?? false;
}

/** The declared writes have to work, which also shows that the sweep's statements are sound. */
export async function sweepOwnWrites(scene: Scene): Promise<string[]> {
  const attempted = await attemptWrites(scene, scene.owner.id, ownWrites(scene));
  return findings(
    attempted.map(({ write, outcome }) => {
      const subject = `${write.relation.name}: ${write.command} by the owner`;
      const permitted = wasPermitted(write, outcome);
      if (!isDeclared(write)) return permitted && `${subject} is let through`;
      return !permitted && `${subject} is refused (${outcome.error?.message ?? "no rows"})`;
    }),
  );
}
