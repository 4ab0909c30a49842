import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { nextSignal } from "../next-signal.ts";
import { dataOption, parsePort, parseText } from "../options.ts";
import { loadSecrets } from "../secrets.ts";
import { readSettings, type Settings } from "../settings.ts";
import { LocalStack } from "./local-stack.ts";

interface Flags {
  port: number;
  host: string;
  data: string;
}

export function startCommand(): Command {
  return new Command("start")
    .description("run the whole product on one port")
    .option("--port <number>", "the port to serve on; 0 picks a free one", parsePort, 4310)
    .option("--host <address>", "the address to listen on", parseText, "127.0.0.1")
    .addOption(dataOption())
    .showSuggestionAfterError(false)
    .action(start);
}

const NOTICE_AFTER_MS = 1500;

async function start({ port, host, data }: Flags): Promise<void> {
  const settings = readSettings();
  const dataDir = resolve(data);
  const secrets = loadSecrets(dataDir);
  const interrupted = nextSignal();

  const stack = new LocalStack();
  const serve = async (): Promise<never> => {
    const url = await stack.open({ host, port, dataDir, settings, secrets });
    await stack.serve(settings.forFunctions);
    console.log(describe(url, dataDir, settings));
    return stack.failure();
  };
  try {
    await Promise.race([interrupted, serve()]);
  } finally {
    const notice = setTimeout(
      () => console.log("Waiting for the model calls in flight. Press Ctrl-C again to drop them."),
      NOTICE_AFTER_MS,
    );
    // npm passes on a signal that the terminal has already sent, which is not a second press.
    await stack.stop(sleep(NOTICE_AFTER_MS, undefined, { ref: false }).then(nextSignal));
    clearTimeout(notice);
  }
}

function describe(url: string, dataDir: string, { publicUrl, databaseUrl, forFunctions }: Settings): string {
  const models = forFunctions.OPENAI_API_KEY
    ? "your provider, with OPENAI_API_KEY"
    : "the sandbox, which simulates answers. Set OPENAI_API_KEY for real ones";
  return [
    `Assay is ready at ${url}`,
    ...(publicUrl ? [`  Public: ${publicUrl}`] : []),
    `  Data:   ${databaseUrl ? `PostgreSQL at ${new URL(databaseUrl).host}, secrets in ${dataDir}` : dataDir}`,
    `  Models: ${models}`,
  ].join("\n");
}
