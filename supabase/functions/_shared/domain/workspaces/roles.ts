/** From the least to the most. Each role may do whatever those before it may. */
export const ROLES = ["reviewer", "editor", "owner"] as const;
export type Role = (typeof ROLES)[number];

export function isAtLeast(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
