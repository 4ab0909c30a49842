import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { isAlive, RIGHT, useEvaluationFiles } from "../../support/evaluation-files.ts";
import { judgedSection } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import { finishedRun } from "../../support/runs.ts";
import { tablesHolding } from "../../support/tables-holding.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, judgings } = await useProduct();
const { user, folderOf, evaluate } = await useEvaluationFiles(stack);

const numbered = (count) =>
  Array.from({ length: count }, (_, index) => ({ n: `${index + 1}`, label: "teal" }));

function project(reference, files, fields = {}) {
  const targets = [{ label: "App", function: reference }];
  return folderOf({
    "assay.yaml": { dataset: numbered(4), targets, evaluators: [RIGHT], ...fields },
    ...files,
  });
}

test("what a Python target prints goes to the log, and its virtual environment runs it", async () => {
  const folder = project("app.py:answer", {
    "app.py": `import sys
print("loading")
async def answer(row):
    print("warming up")
    return {"output": "teal", "context": [sys.prefix, ",".join(row)]}`,
  });
  execFileSync("python3", ["-m", "venv", "--without-pip", join(folder, ".venv")]);
  const { code, stdout, stderr, results } = await evaluate(folder, ["--concurrency", "1"], {
    env: { VIRTUAL_ENV: "" },
  });
  expect(code, stderr).toBe(0);
  const result = { output: "teal", score: 1, context: `${join(folder, ".venv")}\n\nn` };
  expect(results).toMatchObject([result, result, result, result]);
  expect(stderr.match(/\[App\] warming up/g)).toHaveLength(4);
  expect(stderr.match(/\[App\] loading/g), "one process serves all rows").toHaveLength(1);
  expect(stdout).not.toContain("warming up");
});

const HANGS = {
  "app.py": `import os, subprocess, time
def answer(row):
    open("pids", "a").write("%d\\n" % os.getpid())
    if row["n"] == "2":
        open("pids", "a").write("%d\\n" % subprocess.Popen(["sleep", "600"]).pid)
        time.sleep(600)
    return "teal"`,
  "app.mjs": `import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
export function answer({ n }) {
  appendFileSync("pids", process.pid + "\\n");
  if (n !== "2") return "teal";
  appendFileSync("pids", spawn("sleep", ["600"]).pid + "\\n");
  for (;;);
}`,
};

test.each(Object.keys(HANGS))(
  "in %s, only the row that runs out of time fails, and no process is left",
  async (file) => {
    const folder = project(`${file}:answer`, HANGS, { timeout: 4, concurrency: 2 });
    const { code, results } = await evaluate(folder);
    expect(code).toBe(2);
    expect(results.map(({ output, error }) => output ?? error)).toEqual([
      "teal",
      "It timed out after 4 s.",
      "teal",
      "teal",
    ]);
    const pids = readFileSync(join(folder, "pids"), "utf8").trim().split("\n").map(Number);
    expect(pids).toHaveLength(5);
    await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  },
);

test("a crash, a throw or a wrong return spoils only its row, and --resume retries those", async () => {
  const folder = project(
    "src/app.ts:answer",
    {
      "src/colour.ts": 'export const COLOUR: string = "teal";',
      "src/app.ts": `import { COLOUR } from "./colour";
export async function answer({ n }: { n: string }): Promise<unknown> {
  if (process.env.MENDED) return COLOUR;
  if (n === "1") process.exit(3);
  if (n === "2") throw new RangeError("no such key: " + process.env.SHOP_API_KEY);
  return n === "3" ? undefined : COLOUR;
}`,
    },
    { concurrency: 1 },
  );
  const first = await evaluate(folder, [], { env: { SHOP_API_KEY: "shop-0123456789" } });
  expect(first.code).toBe(2);
  expect(first.results.map(({ output, error }) => output ?? error)).toEqual([
    "Its process ended with code 3.",
    expect.stringContaining("RangeError: no such key: ${SHOP_API_KEY}"),
    "It must return text or {output, context, cost}, and returned nothing.",
    "teal",
  ]);
  const second = await evaluate(folder, ["--resume", first.report.session.id], { env: { MENDED: "1" } });
  expect(second.code, second.stderr).toBe(0);
  expect(second.results.map(({ score }) => score)).toEqual([1, 1, 1, 1]);
  expect(second.results[3].id).toBe(first.results[3].id);
});

test("an evaluator gets the row, judges get the context, and a reported cost is shown and never charged", async () => {
  const folder = project(
    "app.mjs",
    {
      "app.mjs":
        'export default ({ n }) => ({ output: "teal", context: `Shelf ${n} is teal.`, cost: 0.25 });',
      "checks.py": `import json
def echo(given):
    return 7 if given["row"]["n"] == "2" else {"score": 0.5, "reason": json.dumps(given)}`,
    },
    {
      dataset: numbered(2),
      evaluators: [
        { name: "Echo", function: "checks.py:echo", expected_column: "label" },
        { rubric: "faithfulness" },
      ],
    },
  );
  const { results, report } = await evaluate(folder);
  const [first, second] = results.map(({ scores }) => scores.find(({ name }) => name === "Echo"));
  expect(first.score).toBe(0.5);
  expect(JSON.parse(first.reason)).toEqual({
    input: { n: "1" },
    output: "teal",
    expected: "teal",
    row: { n: "1", label: "teal" },
    context: "Shelf 1 is teal.",
  });
  expect(second).toMatchObject({ score: null, error: expect.stringContaining("and returned 7.") });
  expect(
    judgings()
      .map((body) => judgedSection(body, "context"))
      .sort(),
  ).toEqual(["Shelf 1 is teal.", "Shelf 2 is teal."]);
  expect(results.map(({ cost }) => cost)).toEqual([0.25, 0.25]);
  expect(report.session.spent).toBeLessThan(0.01);

  const [{ id }, { configs }] = [report.session, report.summary];
  const exported = await user.api("GET", `/evaluation-sessions/${id}/export?format=csv`);
  expect(exported.body).toContain("Shelf 2 is teal.");
  const called = await user.api("POST", `/evaluation-sessions/${id}/run-prompt`, {
    config_id: configs[0].id,
    variable_values: { n: "1" },
  });
  const refused = { status: 400, body: { detail: expect.stringContaining("own code") } };
  expect(called).toMatchObject(refused);

  const [echo] = report.session.kpis;
  const rescore = (kpis) => user.api("POST", `/evaluation-sessions/${id}/rescore`, { kpis });
  expect(await rescore([{ ...echo, options: { ...echo.options, version: "edited" } }])).toMatchObject(
    refused,
  );
  expect(await rescore([echo, RIGHT])).toMatchObject({ status: 200 });
  await finishedRun(user, id);
  expect(await callApi(user, "GET", `/evaluation-sessions/${id}/rows`)).toMatchObject([
    { results: [{ score: 0.75 }] },
    {},
  ]);
});

test("a URL gets the row by POST, and its secret is in no run, report or log", async () => {
  const SECRET = "swordfish-7c1d9e";
  const bodies = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    bodies.push([request.method, request.headers.authorization, body]);
    if (body.n === "2") response.writeHead(401).end(`${request.headers.authorization} at ${request.url}`);
    else response.setHeader("content-type", "application/json").end('{"output": "teal"}');
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/answer?key=\${KEY}`;
  const targets = [{ label: "Staging", url, headers: { Authorization: "Bearer ${KEY}" } }];
  const folder = project("", {}, { dataset: numbered(2), targets, concurrency: 1 });

  expect(await evaluate(folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/assay\.yaml:\d+.*KEY is not set/),
  });
  const ended = await evaluate(folder, [], { env: { KEY: SECRET } });
  expect(bodies).toEqual(["1", "2"].map((n) => ["POST", `Bearer ${SECRET}`, { n }]));
  expect(ended.results).toMatchObject([
    { score: 1 },
    { error: "It answered HTTP 401. Bearer ${KEY} at /answer?key=${KEY}" },
  ]);
  expect(JSON.stringify(ended)).not.toContain(SECRET);
  expect(await tablesHolding(stack, SECRET)).toEqual([]);
});

test("early stopping drops the worse target, and the reports keep outputs as text", async () => {
  const folder = project(
    "",
    { "app.mjs": 'export const good = () => "teal"; export const bad = () => "<img src=x> | @all";' },
    {
      dataset: numbered(200),
      targets: ["good", "bad"].map((label) => ({ label, function: `app.mjs:${label}` })),
    },
  );
  const { code, report } = await evaluate(folder, ["--early-stop", "--html", "r.html", "--markdown", "r.md"]);
  expect(code).toBe(0);
  const [good, bad] = report.summary.configs;
  expect([good.mean, bad.mean, report.summary.winner]).toEqual([1, 0, good.id]);
  expect(bad.scored).toBeLessThan(100);

  const [html, markdown] = ["r.html", "r.md"].map((file) => readFileSync(join(folder, file), "utf8"));
  expect(html).toMatch(/(&lt;|&#60;)img src=x/);
  expect(html).not.toMatch(/<(img|script|link)|https?:/);
  expect(markdown).toContain("\\<img src=x\\> \\| \\@all");
});

test("rows that are too large for one request arrive whole and in order, and leave no dataset behind", async () => {
  const rows = [1, 2, 3, 4, 5, 6].map((n) =>
    JSON.stringify({ text: "x".repeat(900_000 + n), label: `${900_000 + n}` }),
  );
  const files = { "rows.jsonl": rows.join("\n"), "app.mjs": "export default ({ text }) => text.length;" };
  const { results } = await evaluate(project("app.mjs", files, { dataset: "rows.jsonl", concurrency: 1 }));
  expect(results).toMatchObject(rows.map((_, index) => ({ output: `${900_001 + index}`, score: 1 })));
  expect((await callApi(user, "GET", "/datasets")).filter(({ task_id }) => !task_id)).toEqual([]);
});
