import { type Workspace, workspaceSchema } from "../../contract/workspaces/workspace.ts";
import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { Refusal } from "../../refusal.ts";

export async function listWorkspaces(db: Db, onlyId?: string): Promise<Workspace[]> {
  return workspaceSchema.array().parse(unwrap(await db.rpc("list_workspaces", { p_workspace: onlyId })));
}

export async function readWorkspace(db: Db, id: string): Promise<Workspace> {
  const [workspace] = await listWorkspaces(db, id);
  if (!workspace) throw new Refusal(404, "Workspace not found", "workspace_not_found");
  return workspace;
}
