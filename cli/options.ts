import { homedir } from "node:os";
import { join, sep } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { PACKAGE_ROOT } from "./package-root.ts";

export function parseText(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError("It cannot be empty.");
}

export function dataOption(): Option {
  return new Option("--data <folder>", "where the database and the secrets are kept")
    .argParser(parseText)
    .default(defaultDataFolder());
}

/** A checkout keeps its data in the working directory, beside `.env`. An installed package must not, since npm replaces its folder. */
function defaultDataFolder(): string {
  if (!PACKAGE_ROOT.split(sep).includes("node_modules")) return ".assay";
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, "assay");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "assay");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "assay");
}
