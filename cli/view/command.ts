import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { DATA_FOLDER, joinEmbedded } from "../embedded/server.ts";
import { nextSignal } from "../next-signal.ts";
import { parsePort } from "../options.ts";
import { loadEnvFiles } from "../environment.ts";

export function viewCommand(): Command {
  return new Command("view")
    .description("open the history of an evaluation file's runs in the app, signed in")
    .argument("[file]", "the evaluation file, or its folder", ".")
    .option(
      "--port <number>",
      "the port to serve on, unless another command already serves this folder",
      parsePort,
      0,
    )
    .option("--no-open", "only print the link")
    .action(view);
}

async function view(file: string, flags: { port: number; open: boolean }): Promise<void> {
  const folder = resolve(statSync(file, { throwIfNoEntry: false })?.isFile() ? dirname(file) : file);
  if (!existsSync(join(folder, DATA_FOLDER)))
    throw new Error(
      `${folder} has no runs yet. Run assay eval FILE without ASSAY_URL, or name the file whose runs you mean.`,
    );
  loadEnvFiles(folder);
  const interrupted = nextSignal();
  const membership = joinEmbedded(folder, { role: "view", port: flags.port });
  try {
    const { link = "" } = await membership.server;
    console.log(`Assay is ready at ${link}\n  The link signs you in, once. Press Ctrl+C to stop.`);
    if (flags.open && process.stdout.isTTY) await (await import("open")).default(link).catch(() => undefined);
    await Promise.race([interrupted, membership.failure()]);
  } finally {
    await membership.leave();
  }
}
