import { readdirSync } from "node:fs";
import { join } from "node:path";

export const MIGRATIONS_FOLDER = join("supabase", "migrations");

/** In the order that they are applied. */
export function migrationFiles(root: string): string[] {
  return readdirSync(join(root, MIGRATIONS_FOLDER))
    .filter((file) => file.endsWith(".sql"))
    .sort();
}

export function versionOf(file: string): string {
  return file.slice(0, 14);
}
