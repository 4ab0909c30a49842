import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { RIGHT, useEvaluationFiles } from "../../support/evaluation-files.ts";
import { writeFiles } from "../../support/folders.ts";
import { lastMessage } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, generations } = await useProduct();
const { user, folderOf, evaluate } = await useEvaluationFiles(stack);

const rowsCsv = (count) => `n,label\n${Array.from({ length: count }, (_, n) => `${n},${2 * n}\n`).join("")}`;

function repository(files) {
  const folder = folderOf(files);
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.test",
    "-c",
    "commit.gpgsign=false",
  ];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: folder, encoding: "utf8" }).trim();
  function commit(changes = {}) {
    writeFiles(folder, changes);
    git("add", "--all");
    git("commit", "--quiet", "--message", "Change");
  }
  git("init", "--quiet", "--initial-branch", "main");
  commit();
  git("checkout", "--quiet", "-b", "feature");
  return { folder, git, commit };
}

test("against git:main, an unchanged Python target exits 0, a worse one 1, and a broken one 2", async () => {
  const { folder, git, commit } = repository({
    "assay.yaml": {
      dataset: "rows.csv",
      targets: [{ label: "App", function: "app.py:answer" }],
      evaluators: [RIGHT],
      concurrency: 2,
      gate: { baseline: "git:main" },
    },
    "rows.csv": rowsCsv(20),
    "app.py": 'from sums import double\ndef answer(row):\n    return str(double(int(row["n"])))',
    "sums.py": "def double(n):\n    return 2 * n",
  });
  const unchanged = await evaluate(folder);
  expect(unchanged.code, unchanged.stderr).toBe(0);

  commit({ "sums.py": "def double(n):\n    return 2 * n if n < 6 else n", "rows.csv": rowsCsv(24) });
  const worse = await evaluate(folder);
  expect(worse).toMatchObject({ code: 1, stdout: expect.stringContaining("significantly worse") });
  expect(worse.report.summary.configs).toMatchObject([
    { label: "App", mean: 0.25, reused: 0 },
    { label: "App @ main", mean: 1, scored: 24, reused: 20 },
  ]);
  expect(git("status", "--porcelain", "--ignored")).toBe("");
  expect(worse.stdout).toContain("App @ main: 20 of 24 outputs are from earlier runs.");

  const history = await callApi(user, "GET", `/tasks/${worse.report.session.task_id}/history`);
  expect(history).toMatchObject([
    {
      best: { mean: 0.25 },
      previous: { finding: "worse" },
      source: { file: "assay.yaml", commit: git("rev-parse", "HEAD"), branch: "feature", dirty: false },
    },
    { best: { mean: 1 }, source: { commit: git("rev-parse", "main") } },
  ]);

  commit({ "sums.py": "def double(n:" });
  expect(await evaluate(folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/App cannot be loaded.*SyntaxError/),
  });
  commit({ "sums.py": "def double(n):\n    return n / 0" });
  expect(await evaluate(folder)).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("ZeroDivisionError"),
  });
  expect(await evaluate(folder, ["--baseline", "git:mian"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no revision "mian"'),
  });
});

test("an uncommitted prompt is held to the committed one, whose outputs are paid for once", async () => {
  answer({
    generate(body) {
      const [verb, n] = lastMessage(body).split(" ");
      return { content: verb === "Double" ? `${2 * n}` : "no" };
    },
  });
  const { folder } = repository({
    "evals/assay.yaml": { dataset: "rows.csv", prompts: ["prompt.txt"], evaluators: [RIGHT] },
    "evals/rows.csv": rowsCsv(12),
    "evals/prompt.txt": "Double {n}\n",
  });
  const options = { file: "evals/assay.yaml" };
  expect(await evaluate(folder, [], options)).toMatchObject({ code: 0 });
  writeFiles(folder, { "evals/prompt.txt": "Treble {n}\n" });
  const { code, report } = await evaluate(folder, ["--baseline", "git:main"], options);
  expect(code).toBe(1);
  expect(report.session.source).toMatchObject({ file: "evals/assay.yaml", dirty: true });
  expect(generations().filter((body) => lastMessage(body).startsWith("Double"))).toHaveLength(12);
});

test("a package that pip has installed from the repository comes from the baseline's commit, in a subprocess too", async () => {
  const site = folderOf({ "shop/__init__.py": "double = lambda n: -1" });
  const { folder, commit } = repository({
    "assay.yaml": {
      dataset: "rows.csv",
      targets: [{ function: "app.py:answer" }],
      evaluators: [RIGHT],
      concurrency: 1,
    },
    "rows.csv": rowsCsv(12),
    "app.py": `import subprocess, sys, shop
def answer(row):
    apart = subprocess.check_output([sys.executable, "-B", "-c", "import shop; print(shop.double(%s))" % row["n"]])
    return str(min(int(apart), shop.double(int(row["n"]))))`,
    "src/shop/__init__.py": "double = lambda n: 2 * n",
  });
  commit({ "src/shop/__init__.py": "double = lambda n: -1" });
  // What `pip install .` leaves, by PEP 610.
  writeFiles(site, {
    "shop-1.dist-info/direct_url.json": JSON.stringify({ url: pathToFileURL(folder), dir_info: {} }),
  });
  const options = { env: { PYTHONPATH: site } };
  const worse = await evaluate(folder, ["--baseline", "git:main"], options);
  expect(worse.code, worse.stderr).toBe(1);
  const again = await evaluate(folder, ["--baseline", worse.report.session.id], options);
  expect(again.code, "a session stands for what it tested, not for its baseline").toBe(0);
});

test("two labelled entries of one model are each held to their own", async () => {
  answer({
    generate: (body) => ({ content: body.seed === 1 ? `${2 * lastMessage(body).split(" ")[1]}` : "no" }),
  });
  const models = [1, 2].map((seed) => ({
    model: "gpt-4.1-mini",
    label: `Seed ${seed}`,
    parameters: { seed },
  }));
  const { folder, commit } = repository({
    "assay.yaml": { dataset: "rows.csv", prompts: ["prompt.txt"], models, evaluators: [RIGHT] },
    "rows.csv": rowsCsv(12),
    "prompt.txt": "Double {n}",
  });
  commit({ "prompt.txt": "Twice {n}" });
  const { code, report } = await evaluate(folder, ["--baseline", "git:main"]);
  expect(report.summary.configs.map(({ mean }) => mean)).toEqual([1, 0, 1, 0]);
  expect(code).toBe(0);
});
