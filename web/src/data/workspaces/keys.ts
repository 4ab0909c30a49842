export const workspaceKeys = {
  /** These hold in every workspace. Whatever else is cached belongs to the open one. */
  everywhere: ["workspaces"] as const,
  list: ["workspaces", "list"] as const,
  place: (objectId: string | undefined) => ["workspaces", "place", objectId] as const,
  offer: (token: string) => ["workspaces", "offer", token] as const,
  members: ["workspace", "members"] as const,
  authors: ["workspace", "authors"] as const,
  invitations: ["workspace", "invitations"] as const,
  spending: (month: string | undefined) => ["workspace", "spending", month] as const,
  move: (taskId: string, workspaceId: string | undefined) =>
    ["workspace", "move", taskId, workspaceId] as const,
};
