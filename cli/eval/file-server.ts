import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { joinEmbedded, type Server } from "../embedded/server.ts";
import { loadEnvFiles, readEnvironment } from "../environment.ts";

/** The stack starts first, and the rest of the command loads meanwhile. */
export async function withServerFor<Result>(
  file: string,
  work: (server: Promise<Server>) => Promise<Result>,
): Promise<Result> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new Error(`There is no file ${file}. assay init writes an example.`);
  const folder = dirname(resolve(file));
  loadEnvFiles(folder);
  const embedded = readEnvironment().ASSAY_URL ? undefined : joinEmbedded(folder, { role: "eval" });
  try {
    const server =
      embedded?.server ??
      Promise.resolve({ ...(await import("./client.ts")).namedServer(), isEmbedded: false });
    return await work(server);
  } finally {
    await embedded?.leave();
  }
}
