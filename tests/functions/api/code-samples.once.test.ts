import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { LANGUAGES, writeSamples } from "@/ui/code-samples/write-samples.ts";
import { missingSampleTools } from "../../../scripts/lib/sample-tools.mjs";
import { lastMessage } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const HARD_VALUE = [
  `"double" 'single' """ \`echo tick\` $HOME \${PATH} $(echo sub) !! %s`,
  String.raw`C:\new\users \u0041 \\u0041 \" ends in \\`,
  "JSON",
  "\ttab\r é 日本語 🙂 \u2028 */ true null \\",
].join("\n");

const PROGRAMS = {
  curl: ["sh", "run.sh"],
  python: ["python3", "run.py"],
  node: [process.execPath, "run.mjs"],
  java: ["java", "Run.java"],
};

const { stack, generations } = await useProduct();
const user = await stack.signUp();
const endpoint = `${stack.url}/functions/v1/api`;
const { token } = await callApi(user, "POST", "/api-keys", { name: "Samples" });
const saved = await callApi(user, "POST", "/prompts/saved", {
  prompt_title: "Echo",
  prompt_content: "{question}",
});
const savedUrl = `${endpoint}/prompts/saved/${saved.id}/run`;
const session = await runTask(user, await createTask(user, { prompts: ["{question}"] }));
const folder = await mkdtemp(join(tmpdir(), "assay-samples-"));
afterAll(() => rm(folder, { recursive: true }));

/** Runs the sample as it is shown, and gives the answer that it prints. */
async function runSample(language, request) {
  const [command, file] = PROGRAMS[language];
  await writeFile(join(folder, file), writeSamples(request)[language]);
  // No locale, so that a sample cannot lean on UTF-8 being the default, and no proxy.
  const { PATH, HOME, JAVA_HOME } = process.env;
  const env = { PATH, HOME, JAVA_HOME, ASSAY_TOKEN: token };
  const { stdout } = await promisify(execFile)(command, [file], { cwd: folder, env });
  return JSON.parse(stdout);
}

const missing = missingSampleTools().map(({ language }) => language);

describe.each(LANGUAGES.filter((language) => !missing.includes(language)))("the %s sample", (language) => {
  test("calls a saved prompt with a hard value, longer than a shell argument or a Java constant", async () => {
    const question = HARD_VALUE.repeat(1000);
    const answer = await runSample(language, { url: savedUrl, body: { question } });
    expect(generations().map(lastMessage)).toEqual([question]);
    expect(answer.version).toBe(1);
  });

  test("calls a session's configuration, and prints the output unharmed", async () => {
    const answer = await runSample(language, {
      url: `${endpoint}/evaluation-sessions/${session.id}/run-prompt`,
      body: { config_id: session.configs[0].id, variable_values: { question: HARD_VALUE } },
    });
    expect(answer.output).toBe(`echo: ${HARD_VALUE}`);
  });

  test("fails with the server's words when the call is refused", async () => {
    const failure = await runSample(language, { url: savedUrl, body: {} }).catch((error) => error);
    expect(failure.code).toBeGreaterThan(0);
    expect(failure.stdout + failure.stderr).toContain("Please provide a value for variable: question");
  });
});
