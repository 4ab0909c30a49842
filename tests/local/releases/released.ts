import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { ROOT } from "../../../scripts/lib/files.mjs";

const FOLDER = join(ROOT, "tests", "fixtures", "releases");

export const RELEASES = readdirSync(FOLDER);

export function fixtureOf(release: string, name: string): string {
  return join(FOLDER, release, name);
}

export function readFixture(release: string, name: string) {
  return JSON.parse(readFileSync(fixtureOf(release, name), "utf8"));
}

export function unpackDataFolder(release: string, dataDir: string): void {
  const input = brotliDecompressSync(readFileSync(fixtureOf(release, "data.tar.br")));
  execFileSync("tar", ["-xf", "-", "--no-same-owner", "-C", dataDir], { input });
}
