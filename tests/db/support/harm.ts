import type { Tenant } from "./populate.ts";
import { attemptBeforeAndAfter, type Change, literal, type Outcome } from "./probe.ts";
import { allIdsOf, belongsTo, ownership, type Scene } from "./scene.ts";

/** A UUID, or a link's token. */
const RANDOM_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{64}/g;
const UNIQUE_VIOLATION = "23505";

/** Each finding starts with the name of the table, view or function at fault. */
export function findings(lines: Array<string | false | undefined>): string[] {
  return [...new Set(lines.filter(Boolean))].sort();
}

export function mentionsAny(value: unknown, needles: string[]): boolean {
  const text = JSON.stringify(value) ?? "";
  return needles.some((needle) => text.includes(needle));
}

/** What an outsider's changes did to anyone else, in words. */
export function harmDone(scene: Scene, actor: Tenant | null, changes: Change[]): string | undefined {
  const known = new Set(
    scene.rows.filter(({ table }) => table === "public.workspaces").map(({ row }) => row.id),
  );
  const founded = changes
    .filter(({ table, row }) => actor && table === "public.workspaces" && !known.has(row.id))
    .map(({ row }) => ({ ...actor, workspaceId: row.id }));
  const foreign = changes.find((change) => ![actor, ...founded].some((one) => belongsTo(change, one)));
  if (foreign) return `changes rows of ${foreign.table} that are not theirs`;
  const ownerIds = allIdsOf(scene, scene.owner);
  for (const { table, row } of changes.filter((change) => change.kind === "added")) {
    const column = Object.keys(row).find((name) => mentionsAny(row[name], ownerIds));
    if (column) return `points their row at the owner's through ${table}.${column}`;
  }
  return undefined;
}

function eraseOwner({ tables, owner }: Scene): string {
  const deletions = tables.flatMap(({ name, columns }) => {
    const owned = ownership(
      name,
      columns.map((column) => column.name),
      owner,
    );
    return owned ? [`delete from ${name} where ${owned[0]} = ${literal(owned[1])};`] : [];
  });
  return `${deletions.join("")} delete from auth.users where id = ${literal(owner.id)}`;
}

/**
 * Runs each select as things are, and again with the owner erased. Any difference is a leak, be it only a count
 * or the wording of an error. The exception is that a random id is taken, which every primary key gives away.
 */
export async function attemptWithAndWithoutOwner(
  scene: Scene,
  actor: Tenant | null,
  statements: string[],
): Promise<Array<Outcome & { leaks: boolean }>> {
  const attempts = statements.map((statement) => ({ userId: actor?.id ?? null, statement }));
  const { before: outcomes, after: withoutOwner } = await attemptBeforeAndAfter(
    scene.stack,
    attempts,
    eraseOwner(scene),
  );

  const known = new Set(JSON.stringify(scene.rows).match(RANDOM_ID));
  const seen = ({ answer, error }: Outcome) =>
    JSON.stringify({ answer, error }).replace(RANDOM_ID, (id) => (known.has(id) ? id : "a new id"));
  return attempts.map((_, index) => {
    const outcome = outcomes[index];
    const differs = seen(outcome) !== seen(withoutOwner[index]);
    const idIsTaken = outcome.error?.code === UNIQUE_VIOLATION && outcome.error.message.includes("_pkey");
    return { ...outcome, leaks: differs && !idIsTaken };
  });
}
