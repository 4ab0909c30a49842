// Every test of the generated suites must pass or fail alike in promptfoo and in Assay, on the same requests.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runAssay } from "../support/command.ts";
import { scratchFolders } from "../support/folders.ts";
import { isJudgeCall, judgedSection, lastMessage, verdict } from "../support/model-calls.ts";
import { startProduct, stopProduct } from "../support/shared-stack.ts";
import { runPromptfoo } from "./promptfoo.ts";
import { SUITES } from "./suites.ts";

const LEAST = { tests: 300, types: 15 };

const isTheirJudge = (body) => lastMessage(body).includes("<Rubric>");
const mentions = (rubric, output) => output.includes(/«(.+)»/.exec(rubric)[1]);

function reply(body) {
  if (isJudgeCall(body)) {
    const goal = judgedSection(body, "rubric goal");
    return verdict(Number(mentions(goal, judgedSection(body, "output")) !== goal.includes("NOT")));
  }
  if (!isTheirJudge(body)) return { content: lastMessage(body).split("Say: ")[1] };
  const [output, rubric] = lastMessage(body).split("<Rubric>");
  const pass = mentions(rubric, output);
  return { content: JSON.stringify({ reason: "As scripted.", pass, score: Number(pass) }) };
}

const product = await startProduct();
const { stack, provider } = product;
const { folderOf, remove } = scratchFolders();

/** What the models under test were sent, in a fixed order. */
async function requestsOf(work) {
  provider.reset();
  provider.script(reply);
  await work();
  return provider.requests
    .filter(({ body }) => !isJudgeCall(body) && !isTheirJudge(body))
    .map(({ body }) =>
      JSON.stringify([
        body.model,
        body.temperature,
        body.max_tokens ?? body.max_completion_tokens,
        body.messages,
      ]),
    )
    .sort();
}

async function compare(name, files, user) {
  const cwd = folderOf(files);
  const read = (file) => JSON.parse(readFileSync(join(cwd, file), "utf8"));
  const sentByThem = await requestsOf(() =>
    runPromptfoo(cwd, ["-j", "8", "-o", "theirs.json"], {
      OPENAI_API_KEY: provider.apiKey,
      OPENAI_BASE_URL: provider.url,
    }),
  );
  const sentByUs = await requestsOf(async () => {
    const imported = await runAssay(["import", "promptfooconfig.yaml", "--out", "imported"], { cwd });
    assert.equal(imported.code, 0, imported.stderr);
    const { code, stderr, stdout } = await runAssay(["eval", "imported/assay.yaml", "--json", "ours.json"], {
      cwd,
      env: { ASSAY_URL: stack.url, ASSAY_TOKEN: user.token },
    });
    assert.ok(code < 2, stderr + stdout);
  });
  assert.deepEqual(sentByUs, sentByThem);

  const { session, summary } = read("ours.json");
  const exported = await fetch(
    `${stack.url}/functions/v1/api/evaluation-sessions/${session.id}/export?format=jsonl`,
    { headers: { authorization: `Bearer ${user.token}` } },
  );
  const ours = (await exported.text()).trim().split("\n").map(JSON.parse);
  const theirs = read("theirs.json").results.results;
  assert.equal(ours.length, theirs.length);
  const different = theirs.flatMap(({ testIdx, promptIdx, success, gradingResult, error, testCase }) => {
    const own = ours.find(
      ({ sample, config_id }) => sample === testIdx + 1 && config_id === summary.configs[promptIdx].id,
    );
    return own.score === Number(success)
      ? []
      : [{ test: testCase, promptfoo: gradingResult?.reason ?? error, assay: own["Assertions reason"] }];
  });
  const passed = theirs.filter(({ success }) => success).length;
  console.log(`  ${name}: ${theirs.length} results, of which ${passed} pass; ${different.length} differ`);
  for (const one of different) console.log(JSON.stringify(one));
  // Agreement would mean little on a suite that only passes, or only fails.
  assert.ok(passed > 0.15 * theirs.length && passed < 0.85 * theirs.length);
  const tests = new Set(theirs.map(({ testIdx }) => testIdx)).size;
  return {
    tests,
    different: different.length,
    types: theirs.flatMap(({ testCase }) => testCase.assert.map(({ type }) => type.replace("not-", ""))),
  };
}

try {
  console.log("Results");
  const user = await stack.signUp();
  const compared = [];
  for (const [name, files] of Object.entries(SUITES)) compared.push(await compare(name, files, user));
  const total = (key) => compared.reduce((sum, suite) => sum + suite[key], 0);
  const types = new Set(compared.flatMap((suite) => suite.types)).size;
  console.log(`  ${total("tests")} tests over ${types} types of assertion; ${total("different")} differ`);
  assert.ok(total("tests") >= LEAST.tests && types >= LEAST.types);
  assert.equal(total("different"), 0);
} finally {
  await stopProduct(product);
  remove();
}
