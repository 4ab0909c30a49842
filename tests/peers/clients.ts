import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { writeClientSamples } from "../../web/src/ui/code-samples/client-samples.ts";
import { lastMessage } from "../support/model-calls.ts";
import { startProvider } from "../support/provider/server.ts";
import { callApi } from "../support/requests.ts";
import { startStack } from "../support/stack.ts";

const home = process.env.CLIENTS_HOME;
const provider = await startProvider();
provider.script((body) => {
  const said = lastMessage(body);
  if (said === "tool") return { toolCalls: [{ name: "weather", arguments: { city: "Oslo" } }] };
  return Number(said) ? { status: Number(said), error: { message: "Scripted." } } : undefined;
});
const stack = await startStack({
  database: "pglite",
  env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url },
});
try {
  const user = await stack.signUp();
  const { token } = await callApi(user, "POST", "/api-keys", { scope: "run" });
  const modelOf = async (message) =>
    `prompt:${(await callApi(user, "POST", "/prompts/saved", { prompt_title: "Chat", messages: [message] })).id}`;
  const baseUrl = `${stack.url}/functions/v1/api/v1`;
  const model = await modelOf({ role: "history", content: "{chat}" });
  const env = {
    PATH: process.env.PATH,
    PYTHONPATH: join(home, "python"),
    BASE_URL: baseUrl,
    ASSAY_TOKEN: token,
    MODEL: model,
    LANGSMITH_TRACING: "false",
  };
  async function run(
    name: string,
    source = readFileSync(new URL(`clients/${name}`, import.meta.url), "utf8"),
  ) {
    writeFileSync(join(home, name), source);
    return (
      await promisify(execFile)(name.endsWith(".py") ? "python3" : process.execPath, [name], {
        cwd: home,
        env,
      })
    ).stdout;
  }

  const answers = ["echo: plain", "echo: streamed", { city: "Oslo" }];
  const official = [...answers, "BadRequestError 400 true", "RateLimitError 429 true"];
  assert.deepEqual(JSON.parse(await run("python.py")), official);
  assert.deepEqual(JSON.parse(await run("node.mjs")), {
    openai: official,
    vercel: [...answers, "AI_APICallError 400 true", "AI_APICallError 429 true"],
    langchain: official,
  });
  const question = 'A "hard" \\ value\n日本語';
  const samples = writeClientSamples({
    baseUrl,
    model: await modelOf({ role: "user", content: "{question}" }),
    variables: { question },
  });
  assert.equal(await run("run.mjs", samples["openai (js)"]), `echo: ${question}\n`);
  assert.equal(await run("run.py", samples["openai (python)"]), `echo: ${question}\n`);
  console.log(
    "Four clients made a plain, a streamed and a tool call, and raised their own errors. Both code samples ran.",
  );
} finally {
  await stack.stop();
  await provider.close();
}
