// Whole process against whole process, once each tool's data folder exists. The tools take turns, and the median counts.
import assert from "node:assert/strict";
import { runAssay } from "../support/command.ts";
import { scratchFolders, writeFiles } from "../support/folders.ts";
import { startProvider } from "../support/provider/server.ts";
import { runPromptfoo } from "./promptfoo.ts";
import { PROVIDER } from "./suites.ts";

const AT_ONCE = 64;
const LATENCY_MS = 200;
const ROUNDS = 5;

const provider = await startProvider();
const { folderOf, remove } = scratchFolders();
const cwd = folderOf();
const env = {
  OPENAI_API_KEY: provider.apiKey,
  OPENAI_BASE_URL: provider.url,
  ASSAY_CONCURRENCY: String(AT_ONCE),
};
const numbered = (count) => Array.from({ length: count }, (_, index) => `q${index}`);

async function assay(file) {
  const { code, stderr } = await runAssay(["eval", file], { cwd, env });
  assert.equal(code, 0, stderr);
}

/** Each one's median seconds. */
async function race(contestants, delayMs) {
  const seconds = contestants.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { run, calls }] of contestants.entries()) {
      provider.reset();
      provider.script(() => ({ content: "yes", delayMs }));
      const startedAt = performance.now();
      await run();
      seconds[index].push((performance.now() - startedAt) / 1000);
      assert.equal(provider.requests.length, calls);
    }
  }
  return seconds.map((all) => all.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
}

function report(what, figure, target, isMet) {
  console.log(`  ${what}: ${figure} (${target}${isMet ? "" : ": MISSED"})`);
  if (!isMet) process.exitCode = 1;
}

function writeSuite(calls) {
  const tests = numbered(calls).map((question) => ({
    vars: { question },
    assert: [{ type: "equals", value: "yes" }],
  }));
  writeFiles(cwd, {
    "promptfooconfig.yaml": { prompts: ["Answer: {{question}}"], providers: [PROVIDER], tests },
  });
  return [
    { calls, run: () => assay("promptfooconfig.yaml") },
    { calls, run: () => runPromptfoo(cwd, ["-j", String(AT_ONCE)], env) },
  ];
}

async function againstPromptfoo(calls, least) {
  const [ours, theirs] = await race(writeSuite(calls), LATENCY_MS);
  const figure = `${(theirs / ours).toFixed(2)} times as fast, ${ours.toFixed(1)} s against ${theirs.toFixed(1)} s`;
  report(`${calls} calls`, figure, `at least ${least}`, theirs / ours >= least);
}

async function pythonOverhead(rows, mostMs) {
  const shared = {
    dataset: "rows.csv",
    evaluators: [{ name: "Right", type: "exact", expected_column: "label" }],
  };
  writeFiles(cwd, {
    "rows.csv": `question,label\n${numbered(rows)
      .map((question) => `${question},yes\n`)
      .join("")}`,
    "app.py": "def answer(row):\n    return 'yes'\n",
    "python.yaml": { ...shared, targets: [{ function: "app.py:answer" }] },
    "prompt.yaml": { ...shared, prompts: [{ text: "Answer: {question}" }] },
  });
  const [python, prompt] = await race(
    [
      { calls: 0, run: () => assay("python.yaml") },
      { calls: rows, run: () => assay("prompt.yaml") },
    ],
    0,
  );
  const extraMs = (1000 * (python - prompt)) / rows;
  const figure = `${extraMs.toFixed(1)} ms a row more than a prompt, ${python.toFixed(1)} s against ${prompt.toFixed(1)} s`;
  report(`${rows} rows through Python`, figure, `under ${mostMs}`, extraMs < mostMs);
}

try {
  console.log("Speed");
  provider.script(() => ({ content: "yes" }));
  for (const { run } of writeSuite(1)) await run();
  await againstPromptfoo(10, 1);
  await againstPromptfoo(2000, 2.5);
  await pythonOverhead(1000, 5);
} finally {
  await provider.close();
  remove();
}
