import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT } from "../../../scripts/lib/files.mjs";
import { envWithoutSettings } from "../../../scripts/lib/launch.mjs";
import { runAssay } from "../../support/command.ts";
import { lastMessage } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, numberedRows } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations } = await useProduct();
const user = await stack.signUp();
const { bearer_token: token } = await callApi(user, "GET", "/api-keys/platform");
const rows = numberedRows(12).map((row) => ({ ...row, label: "yes" }));
const evaluators = [{ name: "Right", type: "exact", expected_column: "label" }];
const task = await createTask(user, { prompts: ["good {question}"], rows, evaluators });

const cwd = await mkdtemp(join(tmpdir(), "assay-eval-"));
afterAll(() => rm(cwd, { recursive: true }));
await writeFile(join(cwd, "bad<&|.txt"), "\uFEFFbad {question}\r\n");
await writeFile(join(cwd, "good.json"), JSON.stringify([{ role: "user", content: "good too {question}" }]));
await writeFile(join(cwd, "rows.csv"), "question;label\nfrom a file;yes\n");
const read = (file) => readFile(join(cwd, file), "utf8");
const rightIfGood = () =>
  answer({ generate: (body) => ({ content: lastMessage(body).startsWith("good") ? "yes" : "no" }) });

function assayEval(flags, settings = {}) {
  const env = { ASSAY_URL: stack.url, ASSAY_TOKEN: token, ...settings };
  return runAssay(["eval", "--task", task.id, ...flags], { cwd, env });
}

test("passes at the minimum, and fails a prompt that is significantly worse than an earlier session", async () => {
  rightIfGood();
  const passed = await assayEval(["--min-score", "1", "--json", "out/main.json"]);
  expect(passed).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Passed: A. Its mean of 100.0% meets"),
  });
  expect(passed.stderr).toContain("100%: 12 of 12 calls");
  const { session, outcome } = JSON.parse(await read("out/main.json"));
  expect(outcome).toBe("passed");

  const failed = await assayEval([
    "--prompt",
    "bad<&|.txt",
    "--baseline",
    session.id,
    "--junit",
    "r.xml",
    "--markdown",
    "r.md",
  ]);
  expect(failed).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("significantly worse than the baseline: -100.0 points"),
  });
  expect(failed.stdout).not.toMatch(/ scores .*%\) on \d+ rows/);
  expect(generations().map(lastMessage)).toContain("bad q0");
  expect(await read("r.xml")).toMatch(
    /failures="1" errors="0" time="\d+\.\d{3}">\s+<testcase classname="assay" name="bad&#60;&#38;\|.txt" time="\d+\.\d{3}"><failure /,
  );
  expect(await read("r.md")).toContain("| bad\\<\\&\\|.txt | gpt-6-luna | 0.0% |");
});

test("matches an earlier session's rows by the columns in use, and cannot tell when too few are left", async () => {
  const write = (file, line) =>
    writeFile(
      join(cwd, file),
      ["question,label,note", ...Array.from({ length: 100 }, (_, row) => line(row))].join("\n"),
    );
  await write("before.csv", (row) => `q${row},yes,old`);
  await write("noted.csv", (row) => `q${row},yes,${row < 3 ? "old" : "new"}`);
  await write("reworded.csv", (row) => `${row < 3 ? "q" : "Q"}${row},yes,old`);
  rightIfGood();
  await assayEval(["--dataset", "before.csv", "--json", "before.json"]);
  const baseline = JSON.parse(await read("before.json")).session.id;

  answer({ generate: (body) => ({ content: Number(/\d+/.exec(lastMessage(body))) < 60 ? "yes" : "no" }) });
  expect(await assayEval(["--dataset", "noted.csv", "--baseline", baseline])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/significantly worse than the baseline: -40.0 points .* on 100 rows/),
  });
  expect(await assayEval(["--dataset", "reworded.csv", "--baseline", baseline])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining(
      "Could not tell: A. Too few rows in common: A and the baseline both have a score on 3 of 100 rows.",
    ),
  });
});

test("a tool keeps its order and its digits, from a variant and from a file", async () => {
  rightIfGood();
  const parameters = '{"type":"object","properties":{"reason":{},"2":{},"id":{"const":9007199254740993}}}';
  const messages = [{ role: "user", content: "good {question}" }];
  const prompts = [{ messages, tools: [{ name: "stored", parameters }] }];
  const { id } = await createTask(user, { prompts, rows: rows.slice(0, 1), evaluators });
  const functions = `[{"name":"filed","parameters":${parameters}}]`;
  await writeFile(
    join(cwd, "tool.json"),
    `{"messages":${JSON.stringify(messages)},"functions":${functions}}`,
  );

  await assayEval(["--task", id, "--variant", "A", "--prompt", "tool.json"]);
  const sent = provider.requests.map(({ raw }) => raw).join();
  for (const name of ["stored", "filed"]) expect(sent).toContain(`"${name}","parameters":${parameters}`);
});

test("reads a dataset file as the flags say, and refuses those flags without a file", async () => {
  rightIfGood();
  await writeFile(join(cwd, "odd.csv"), Buffer.from("a;b\nquestion;label\n\xb3\xf3d\x9f;yes\n", "latin1"));
  const flags =
    "--dataset odd.csv --encoding windows-1250 --separator semicolon --header true --header-row 2";
  expect(await assayEval(flags.split(" "))).toMatchObject({ code: 0 });
  expect(generations().map(lastMessage)).toEqual(["good łódź"]);
  expect(await assayEval(["--sheet", "Test"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--sheet says how to read a file"),
  });
});

test("takes a dataset file and a variant as the baseline, and leaves no dataset behind", async () => {
  const datasets = () => rowsOf(user.db.from("datasets").select("id").order("id"));
  const before = await datasets();
  rightIfGood();
  const flags = [
    "--prompt",
    "good.json",
    "--prompt",
    "bad<&|.txt",
    "--dataset",
    "rows.csv",
    "--baseline",
    "A",
    "--min-score",
    "0.5",
  ];
  const { code, stdout } = await assayEval(flags);
  expect(generations().map(lastMessage).sort()).toEqual([
    "bad from a file",
    "good from a file",
    "good too from a file",
  ]);
  expect(code).toBe(1);
  expect(stdout).toContain("Passed: good.json.");
  // One row cannot show a real difference, but it can miss the minimum.
  expect(stdout).toMatch(/Failed: bad.*is below the minimum of 50.0%. It is not significantly worse/);
  expect(await datasets()).toEqual(before);
});

test.each([
  ["12 of its 12 results have errors", { status: 400, error: { message: "No" } }, []],
  [
    "The run is paused. OpenAI answered 429: Spent",
    { status: 429, error: { message: "Spent", type: "insufficient_quota" } },
    [],
  ],
  ["The run is cancelled", { hang: true }, ["--timeout", "1"]],
])("exits 2 when it cannot tell: %s", async (cause, reply, flags) => {
  answer({ generate: () => reply });
  expect(await assayEval(["--min-score", "0", ...flags])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining(cause),
  });
});

test.each([
  ["a number from 0 to 1", ["--min-score", "80"], {}],
  ["Set ASSAY_TOKEN", [], { ASSAY_TOKEN: "" }],
  ["The token is not valid. Check ASSAY_TOKEN.", [], { ASSAY_TOKEN: "wrong" }],
  ["Cannot read nowhere.txt", ["--prompt", "nowhere.txt"], {}],
  ['No configuration is labelled "Z"', ["--baseline", "Z"], {}],
  ["Baseline not found", ["--baseline", "00000000-0000-4000-8000-000000000000"], {}],
])("exits 2 before any call, and says why: %s", async (cause, flags, settings) => {
  const sessions = () => rowsOf(user.db.from("runs").select("id").order("id"));
  const before = await sessions();
  expect(await assayEval(flags, settings)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(provider.requests).toEqual([]);
  expect(await sessions()).toEqual(before);
});

test("the manual's GitHub step cancels its run when only its shell is signalled", async () => {
  const [, workflow] = /```yaml\n(.*?)```/s.exec(await readFile(join(ROOT, "docs/cli.md"), "utf8"));
  await writeFile(
    join(cwd, "assay"),
    `#!/bin/sh\nexec "${process.execPath}" "${ROOT}/dist/cli/main.js" "$@"\n`,
    { mode: 0o755 },
  );
  await mkdir(join(cwd, "prompts"));
  await writeFile(join(cwd, "prompts/triage.txt"), "new {question}");
  await writeFile(join(cwd, "step.sh"), parse(workflow).jobs.evaluate.steps.at(-1).run);
  answer({ generate: () => ({ hang: true }) });
  const settings = {
    ASSAY_URL: stack.url,
    ASSAY_TOKEN: token,
    ASSAY_TASK: task.id,
    GITHUB_STEP_SUMMARY: "step.md",
  };
  const env = { ...envWithoutSettings(), ...settings, PATH: `${cwd}:${process.env.PATH}` };
  const step = spawn("bash", ["-e", "step.sh"], { cwd, env, stdio: "ignore" });
  await expect.poll(() => provider.requests.length).toBeGreaterThan(0);
  step.kill("SIGINT");
  expect(await once(step, "exit")).toEqual([2, null]);
  expect(await read("step.md")).toContain("The run is cancelled");
});
