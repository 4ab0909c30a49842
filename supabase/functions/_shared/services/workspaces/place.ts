import { type Place, placeSchema } from "../../contract/workspaces/workspace.ts";
import type { Db } from "../../db/client.ts";
import { found, unwrap } from "../../db/unwrap.ts";

/** The workspace that the request names, or else the token's, or else the personal one. */
export async function currentPlace(db: Db): Promise<Place> {
  return placeSchema.parse(found(await db.rpc("locate", {}), "Workspace"));
}

/** Where a workspace, or an object in one, is. Null when the caller cannot see it. */
export async function placeOf(db: Db, id: string): Promise<Place | null> {
  return placeSchema.nullable().parse(unwrap(await db.rpc("locate", { p_id: id })));
}
