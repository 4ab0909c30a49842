/** Who makes a call, and where. The database works out from this whose key is used, and whether they may spend at all. */
export interface Spender {
  userId: string;
  workspaceId: string;
  /** The task whose spending it counts towards. */
  taskId?: string;
}
