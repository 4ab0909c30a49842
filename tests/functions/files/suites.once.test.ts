import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runAssay } from "../../support/command.ts";
import { RIGHT, useEvaluationFiles } from "../../support/evaluation-files.ts";
import { lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, numberedRows, runTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, generations, judgings } = await useProduct();
const { user, settings, folderOf, evaluate } = await useEvaluationFiles(stack);

const providers = ["openai:gpt-4.1-mini"];
const echo = (more?) => answer({ generate: (body) => ({ content: lastMessage(body) }), ...more });
const outcomes = ({ results }) => results.map(({ output, score }) => [output, score]);

test("file:// is beside the configuration, and lists give a row for each combination, run directly or imported", async () => {
  echo();
  const folder = folderOf({
    "n.txt": "the wrong note",
    "suite/n.txt": "be kind",
    "suite/promptfooconfig.yaml": {
      providers,
      prompts: ["{{tone | upper}} {{topic}}: {{note}}"],
      defaultTest: { assert: [{ type: "contains", value: "be kind" }] },
      tests: [
        {
          vars: { tone: ["dry", "warm"], topic: ["rain", "tea", "maps"], note: "file://n.txt" },
          assert: [
            { type: "not-icontains", value: "TEA" },
            { type: "javascript", value: "output.includes(context.vars.topic)" },
          ],
        },
      ],
    },
  });
  const expected = ["DRY", "WARM"].flatMap((tone) =>
    ["rain", "tea", "maps"].map((topic) => [`${tone} ${topic}: be kind`, topic === "tea" ? 0 : 1]),
  );
  const direct = await evaluate(folder, [], { file: "suite/promptfooconfig.yaml" });
  expect(direct.code, direct.stderr).toBe(1);
  expect(outcomes(direct)).toEqual(expected);

  const imported = await runAssay(["import", "suite/promptfooconfig.yaml", "--out", "ours"], { cwd: folder });
  expect(imported.code, imported.stderr).toBe(0);
  expect(outcomes(await evaluate(join(folder, "ours")))).toEqual(expected);
});

test("what has no equal is listed by place, and stops the import unless it is skipped", async () => {
  echo({ judge: () => verdict(0) });
  const folder = folderOf({
    "promptfooconfig.yaml": `providers: [${providers[0]}]
prompts: ["Say {{word}}"]
extensions: [file://hooks.js:before]
tests:
  - vars: { word: tea }
    assert:
      - { type: contains, value: tea }
      - { type: similar, value: coffee }
  - vars: { word: rain }
    assert:
      - { type: contains, value: rain }
      - { type: llm-rubric, value: Is cheerful }
`,
  });
  const refused = await runAssay(["import", "promptfooconfig.yaml", "--out", "ours"], { cwd: folder });
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(
    /promptfooconfig\.yaml:3\b.*"extensions"[^]*promptfooconfig\.yaml:8\b.*"similar"/,
  );
  expect(existsSync(join(folder, "ours"))).toBe(false);

  const skipped = await evaluate(folder, ["--skip-unsupported"], { file: "promptfooconfig.yaml" });
  expect(skipped.stderr).toMatch(/Skipped: .*"similar"/);
  expect(outcomes(skipped)).toEqual([
    ["Say tea", 1],
    ["Say rain", 0],
  ]);
  expect(judgings(), "a row with no rubric is not judged").toHaveLength(1);
  expect(skipped.report.summary.configs[0].evaluators[1]).toMatchObject({ mean: 0, scored: 1 });
});

test("an assertion's code does not see a variable that only another test has", async () => {
  echo();
  const assert = [{ type: "javascript", value: "output.length <= (context.vars.most ?? 100)" }];
  const tests = [{ vars: { word: "tea" } }, { vars: { word: "rain", most: "2" } }];
  const folder = folderOf({ "c.yaml": { providers, prompts: ["{{word}}"], defaultTest: { assert }, tests } });
  expect(outcomes(await evaluate(folder, [], { file: "c.yaml" }))).toEqual([
    ["tea", 1],
    ["rain", 0],
  ]);
});

test("OpenAI Evals: any ideal answer passes", async () => {
  answer({ generate: () => ({ content: "grey" }) });
  const line = (content, ideal) =>
    JSON.stringify({
      input: [
        { role: "system", content: "One {word}." },
        { role: "user", content },
      ],
      ideal,
    });
  const folder = folderOf({
    "samples.jsonl": [line("Ash?", ["gray", "grey"]), line("Sky?", "blue")].join("\r\n"),
  });
  expect(await runAssay(["import", "samples.jsonl", "--out", "."], { cwd: folder })).toMatchObject({
    code: 0,
  });
  expect(outcomes(await evaluate(folder))).toEqual([
    ["grey", 1],
    ["grey", 0],
  ]);
  expect(generations()[0].messages[0].content).toBe("One {word}.");
});

test("a pulled task sends what the task sends, and its run joins the task's history", async () => {
  const rows = numberedRows(3).map((row) => ({ ...row, label: "007" }));
  const task = await createTask(user, {
    prompts: ["One: {question}", "Two: {question}\n"],
    rows,
    evaluators: [RIGHT],
  });
  await runTask(user, task);
  const sent = () => generations().map((body) => JSON.stringify(body));
  const fromTheApp = sent();

  const folder = folderOf();
  const pulled = await runAssay(["pull", task.id], { cwd: folder, env: settings });
  expect(pulled.code, pulled.stderr).toBe(0);
  const ran = await evaluate(folder);
  expect(ran.rows.map(({ variable_values }) => variable_values)).toEqual(rows);
  expect(sent().slice(6).sort()).toEqual(fromTheApp.sort());
  expect(await callApi(user, "GET", `/tasks/${task.id}/history`)).toMatchObject([
    { changes: [], previous: { diff: 0 } },
    {},
  ]);
});

const SOUND = `dataset: rows.csv
prompts:
  - text: Say {word}
evaluators:
  - name: Right
    type: exact
    expected_column: label
`;

test.each([
  [
    "expected_column",
    "expected_colum",
    /assay\.yaml:7\b.*no key "expected_colum". Did you mean "expected_column"\?/,
  ],
  ["type: exact", "type: exakt", /assay\.yaml:6\b.*type/],
  ["rows.csv", "row.csv", /assay\.yaml:1\b.*row\.csv/],
  ["text: Say {word}", "Say {word}", /assay\.yaml:3\b.*\{ text: … \}/],
  ["    type", "\ttype", /assay\.yaml.*\b6\b.*[Tt]abs/],
  [
    "prompts:\n  - text: Say {word}",
    "targets:\n  - function: app.mjs:anwser",
    /assay\.yaml:3\b.*no function "anwser"/,
  ],
  ["{word}", "{wrod}", /"wrod"/],
])("a file with %j as %j says where, and stores no run", async (right, wrong, message) => {
  const folder = folderOf({
    "assay.yaml": SOUND.replace(right, wrong),
    "rows.csv": "word,label\ntea,tea\n",
    "app.mjs": "export const answer = () => 'tea';",
  });
  const before = await callApi(user, "GET", "/evaluation-sessions");
  expect(await evaluate(folder)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(await callApi(user, "GET", "/evaluation-sessions")).toHaveLength(before.length);
});
