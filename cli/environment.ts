import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";

function readEnvFile(path: string): NodeJS.Dict<string> {
  try {
    return parseEnv(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
  } catch (cause) {
    // Some people call their virtual environment .env.
    if (["ENOENT", "EISDIR"].includes((cause as NodeJS.ErrnoException).code ?? "")) return {};
    throw new Error(`Cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}

/** Reads `.env` in the working directory, then the environment, which wins. An empty value means unset. */
export function readEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...readEnvFile(".env"), ...process.env }).flatMap(([name, value]) =>
      value?.trim() ? [[name, value.trim()]] : [],
    ),
  );
}

/** For an evaluation file, whose code needs these too. A `.env` beside it counts least. */
export function loadEnvFiles(folder: string): void {
  for (const [name, value] of Object.entries({
    ...readEnvFile(join(folder, ".env")),
    ...readEnvFile(".env"),
  }))
    process.env[name] ??= value;
}
