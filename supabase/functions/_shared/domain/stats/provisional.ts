/** A verdict's error rate holds for one look at a completed run, not for a look at any moment before. */
export function isProvisional(status: string): boolean {
  return status !== "completed" && status !== "archived";
}
