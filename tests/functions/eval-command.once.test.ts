import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runAssay } from "../support/command.ts";
import { lastMessage } from "../support/model-calls.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { createTask, numberedRows } from "../support/runs.ts";
import { useProduct } from "../support/use-product.ts";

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
  expect(generations().map(lastMessage)).toContain("bad q0");
  expect(await read("r.xml")).toMatch(
    /failures="1" errors="0">\s+<testcase classname="assay" name="bad&#60;&#38;\|.txt"><failure /,
  );
  expect(await read("r.md")).toContain("| bad\\<\\&\\|.txt | gpt-6-luna | 0.0% |");
});

test("takes a dataset file and a variant as the baseline, and leaves no dataset behind", async () => {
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
  expect(await rowsOf(user.db.from("datasets").select("id"))).toEqual([{ id: task.datasetId }]);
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
  ["The token is not valid", [], { ASSAY_TOKEN: "wrong" }],
  ["Cannot read nowhere.txt", ["--prompt", "nowhere.txt"], {}],
  ['No configuration is labelled "Z"', ["--baseline", "Z"], {}],
])("exits 2 before any call, and says why: %s", async (cause, flags, settings) => {
  expect(await assayEval(flags, settings)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(provider.requests).toEqual([]);
});
