import { ROLES, type Role } from "@domain/workspaces/roles.ts";

export const ROLE_NAMES: Record<Role, string> = { owner: "Owner", editor: "Editor", reviewer: "Reviewer" };

export const ROLE_POWERS: Record<Role, string> = {
  owner: "Builds and runs, and manages members and keys.",
  editor: "Builds and runs.",
  reviewer: "Reads, grades and comments. Cannot change or spend anything.",
};

export const ROLE_OPTIONS = ROLES.map((value) => ({ value, label: ROLE_NAMES[value] }));
