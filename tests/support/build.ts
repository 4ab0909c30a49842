import { buildServer } from "../../scripts/lib/build-server.mjs";

/** Vitest's global setup: the tests run the built command, so it must match the sources. */
export async function setup(): Promise<void> {
  await buildServer();
}
