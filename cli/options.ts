import { homedir } from "node:os";
import { join, sep } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { PACKAGE_ROOT } from "./package-root.ts";

export function parseText(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError("It cannot be empty.");
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

/** An id, alone or in an address of the app. */
export function parseTaskId(text: string): string {
  const id = /(?:^|\/)([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:$|[/?#])/i.exec(text)?.[1];
  if (id) return id;
  throw new InvalidArgumentError("An id is the last part of the task's address in the app.");
}

export function outOption(): Option {
  return new Option("--out <folder>", "where to write the files").argParser(parseText).default(".");
}

export function forceOption(): Option {
  return new Option("--force", "overwrite files that are there");
}

export function skipOption(): Option {
  return new Option("--skip-unsupported", "leave out what a promptfoo suite has and Assay has not");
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
