import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { availableParallelism } from "node:os";
import { until } from "../../support/until.ts";

export const CONTEXT_TOKENS = 3072;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startLlamaServer(program: string, modelFile: string, alias: string) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const args = [
    ...["--model", modelFile, "--alias", alias, "--host", "127.0.0.1", "--port", String(port)],
    // Each further slot would read every shared prefix again, which costs a CPU more than batching saves.
    ...["--parallel", "1", "--ctx-size", String(CONTEXT_TOKENS), "--cache-ram", "512"],
    ...["--poll", "0", "--jinja", "--metrics"],
  ];
  // Its threads wait for each other at every layer, so one that shares its core with the product stalls them all.
  const threads = String(Math.min(8, Math.max(1, availableParallelism() - 1)));
  // On a CPU, flash attention slows an answer after a long prompt by some 40%.
  const server = spawn(program, args, {
    env: { LLAMA_ARG_THREADS: threads, LLAMA_ARG_FLASH_ATTN: "off", ...process.env },
  });
  let log = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (text) => (log = (log + text).slice(-4000)));
  const ended = once(server, "exit");
  process.once("exit", () => server.kill());

  await until(async () => {
    if (server.exitCode !== null || server.signalCode) throw new Error(`llama-server ended:\n${log}`);
    return (await fetch(`${origin}/health`).catch(() => undefined))?.ok;
  }, "llama-server to load its model");
  console.log(`llama.cpp ${(await (await fetch(`${origin}/props`)).json()).build_info} serves ${alias}`);

  return {
    url: `${origin}/v1`,
    /** Its own running totals. Input that it found in its cache is not counted. */
    async counted() {
      const metrics = await (await fetch(`${origin}/metrics`)).text();
      const total = (name) => Number(new RegExp(`^llamacpp:${name}_total (\\S+)`, "m").exec(metrics)[1]);
      return { uncached: total("prompt_tokens"), output: total("tokens_predicted") };
    },
    async stop() {
      server.kill();
      await ended;
    },
  };
}
