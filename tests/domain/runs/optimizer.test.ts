import { chooseSizes } from "@domain/optimizer/budget.ts";
import { bestOf } from "@domain/optimizer/candidates.ts";
import { conclude } from "@domain/optimizer/conclusion.ts";
import { proposalProblem } from "@domain/optimizer/proposals.ts";
import { advanceSearch, poolOf } from "@domain/optimizer/search.ts";
import { guessRules } from "@domain/models/model.ts";
import { fixedPromptSchema } from "@domain/prompts/prompt.ts";
import { fillTemplate } from "@domain/prompts/template.ts";
import { seededRandom } from "@domain/random.ts";
import { expect, test } from "vitest";
import { proposerMaterial } from "../../../supabase/functions/_shared/services/assistant/proposer.ts";
import { nextRule, obey, proposing, RULE_PROMPT, ruleRows } from "../../support/rule-world.ts";
import { average, EFFORT, report, sumScores } from "../../support/simulation.ts";

const ONE_CALL = { calls: 1, cost: 0 };
const BUDGET = { calls: 1500, cost: Infinity };
const user = (content) => ({ role: "user", content });

function planOf(seed, fields = {}) {
  const prompt = fixedPromptSchema.parse({
    messages: [user(RULE_PROMPT)],
    parameters: {},
    tools: [],
    response_format: "text",
    response_schema: "",
    ...fields,
  });
  const rows = chooseSizes(150, BUDGET, ONE_CALL);
  return {
    prompt,
    rules: guessRules("m"),
    cheaper: null,
    goals: [],
    answerColumn: "label",
    seed,
    rows,
    row: ONE_CALL,
    proposal: ONE_CALL,
    headroom: 0,
  };
}

/** The whole optimisation, with the queue's part done at once. */
function optimize(seed, score, propose) {
  const plan = planOf(seed);
  const rows = ruleRows(150, String(seed));
  const scoreOf = ({ messages }, values) =>
    score(messages.map(({ content }) => fillTemplate(content, values)).join("\n"), values);
  let [search, results, calls] = [null, [], 0];
  for (;;) {
    search = advanceSearch(search, { plan, budget: BUDGET, used: { calls, cost: 0 }, results });
    if (!search.trial) break;
    const { kind, candidate, rows: wanted } = search.trial;
    const subject = search.candidates[candidate];
    results =
      kind === "propose"
        ? [
            {
              error: null,
              reply: proposing(
                {
                  role: "system",
                  content: propose(proposerMaterial(plan, subject, wanted, search.candidates)),
                },
                user(RULE_PROMPT),
              ).content,
            },
          ]
        : wanted.map((row) => ({
            row,
            score: scoreOf(subject, rows[row]),
            case: { values: rows[row], output: "", scores: [] },
          }));
    calls += results.length;
  }
  const tested = [search.candidates[0], bestOf(poolOf(search, plan))].map((one) =>
    rows.slice(100).map((values) => scoreOf(one, values)),
  );
  return {
    search,
    calls: calls + 100,
    test: conclude({
      ...sumScores(tested),
      repeats: 1,
      goal: null,
      configs: sumScores(tested).configs.map((config) => ({ ...config, avg_cost: null })),
    }),
  };
}

test("five hidden rules are found within 1,500 calls, in at least 18 of 20 seeds", () => {
  const runs = Array.from({ length: 20 }, (_, seed) =>
    optimize(seed, (text, { label }) => Number(obey(text) === label), nextRule),
  );
  const solved = runs.filter(
    ({ test: { original, best, significant } }) => original.mean < 0.5 && best.mean > 0.9 && significant,
  );
  report(`${Math.max(...runs.map(({ calls }) => calls))} calls at most`, { solved: solved.length / 20 });
  expect(solved.length).toBeGreaterThanOrEqual(18);
  expect(Math.max(...runs.map(({ calls }) => calls))).toBeLessThanOrEqual(1500);
});

test.each([
  ["pass or fail", (random) => Number(random.fraction() < 0.6)],
  ["graded", (random) => random.fraction()],
])("where %s scores are noise, a gain is claimed at most once in twenty", (name, draw) => {
  const random = seededRandom(name);
  const runs = Array.from({ length: 100 * EFFORT }, (_, seed) =>
    optimize(
      seed,
      () => draw(random),
      () => `Try ${random.fraction()}`,
    ),
  );
  const claimed = average(runs.map((run) => Number(run.test.significant)));
  report(name, { claimed });
  expect(claimed).toBeLessThanOrEqual(0.05);
  expect(Math.max(...runs.map(({ calls }) => calls))).toBeLessThanOrEqual(1500);
  expect(
    runs.some(({ search }) =>
      search.candidates.some(({ messages }) => messages.some(({ role }) => role === "assistant")),
    ),
  ).toBe(true);
});

test.each([
  [{ messages: [user("{ticket} in {queues}")] }, [user("{ticket}")], "It drops {queues}."],
  [{}, [user("{ticket} {label}")], "It adds {label}"],
  [{}, [user(` ${RULE_PROMPT} `)], "tried already"],
  [{ response_format: "json", messages: [user("JSON {ticket}")] }, [user("{ticket}")], 'the word "JSON"'],
  [{ messages: [{ role: "history", content: "{chat}" }] }, [user("{chat}")], "history"],
])("a proposal for %j that is %j is rejected", (fields, messages, problem) => {
  const plan = planOf(0, fields);
  expect(proposalProblem(messages, plan, [plan.prompt.messages])).toContain(problem);
});

test("a cheaper model on which every call fails ends the search with that error", () => {
  const plan = { ...planOf(0), cheaper: { provider: "openai", model: "small", margin: 0.1 } };
  const next = (search, outcome) =>
    advanceSearch(search, {
      plan,
      budget: BUDGET,
      used: { calls: 0, cost: 0 },
      results: search?.trial.rows.map((row) => ({ row, ...outcome })) ?? [],
    });
  const ended = next(next(next(null), { score: 1 }), { score: null, error: "No such model." });
  expect(JSON.stringify(ended)).toContain("no score on any row on the cheaper model. No such model.");
});
