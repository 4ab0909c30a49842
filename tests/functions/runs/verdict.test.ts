import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import { judgedSection, lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { sumPair } from "../../support/simulation.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, generations, judgings, provider } = await useProduct();
const user = await stack.signUp();

const summaryOf = (id: string, query = "") =>
  callApi(user, "GET", `/evaluation-sessions/${id}/summary${query}`);
const EXACT = [{ name: "Right", type: "exact", expected_column: "expected" }];

/** A prompt is the name of a column, which the model repeats, so the rows decide every score. */
function parrotTask(columns: string[], rows: object[]) {
  answer({ generate: (body) => ({ content: lastMessage(body) }) });
  return createTask(user, { prompts: columns.map((column) => `{${column}}`), rows, evaluators: EXACT });
}

it("names no winner where two tie on the rows that both have", async () => {
  let isJudgeBroken = true;
  answer({
    judge(body) {
      const [, prompt, row] = /(\w) q(\d)/.exec(judgedSection(body, "output"));
      if (Number(row) < 2) return verdict(0.9);
      return prompt === "A" && isJudgeBroken ? { content: '{"reason":"cannot tell"}' } : verdict(0.3);
    },
  });
  const task = await createTask(user, { prompts: ["A {question}", "B {question}"], rows: numberedRows(4) });
  const { id } = await runTask(user, task);
  const summary = await summaryOf(id);
  const [a, b] = summary.configs;

  expect(a).toMatchObject({ label: "A", mean: expect.closeTo(0.9), scored: 2, errors: 2 });
  expect(b).toMatchObject({ label: "B", mean: expect.closeTo(0.6), scored: 4, errors: 0 });
  expect(a.ci[1] - a.ci[0]).toBeGreaterThan(0.5);
  expect(summary).toMatchObject({
    winner: null,
    simulated: false,
    provisional: false,
    comparisons: [{ a: a.id, b: b.id, diff: 0, p: 1, rows: 2 }],
    sentence: expect.stringContaining("tie on the 2 rows that both have"),
  });

  isJudgeBroken = false;
  provider.requests.length = 0;
  await callApi(user, "POST", `/evaluation-sessions/${id}/retry-failed`);
  await finishedRun(user, id);
  expect([generations().length, judgings().length]).toEqual([0, 2]);
  expect((await summaryOf(id)).comparisons).toMatchObject([{ diff: 0, rows: 4 }]);
});

it("gives a provisional answer with no winner before any call", async () => {
  const task = await createTask(user, { prompts: ["A {question}", "B {question}"] });
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  expect(await summaryOf(id)).toMatchObject({
    provisional: true,
    winner: null,
    configs: [{ mean: null, ci: [0, 1] }, { mean: null }],
    comparisons: [{ diff: 0, ci: [-1, 1], p: 1, rows: 0 }],
  });
});

// Few distinct scores are counted through bit strings, and many through a join.
it.for([
  { kind: "few distinct scores", steps: 2, repeats: 1 },
  { kind: "many distinct scores, with repeats", steps: 100, repeats: 2 },
])("sums the pairs of $kind as plain arithmetic does", async ({ kind, steps, repeats }) => {
  const random = seededRandom(kind);
  const task = await createTask(user, {
    prompts: ["A {question}", "B {question}", "C {question}"],
    rows: numberedRows(70),
  });
  const { id } = await callApi(
    user,
    "POST",
    "/evaluation-sessions",
    sessionRequest(task, { config: { repeats } }),
  );
  const draw = () => (random.fraction() < 0.2 ? null : random.integer(0, steps) / steps);
  const scores = [0, 1, 2].map(() => numberedRows(70).map(() => Array.from({ length: repeats }, draw)));
  await stack.sql(
    `insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, score)
     select r.workspace_id, r.run_id, r.id, c.id, n, '', ($2::text::jsonb -> c.position -> r.position ->> n)::float8
     from public.run_rows r join public.run_configs c using (run_id), generate_series(0, ${repeats - 1}) n where r.run_id = $1`,
    [id, JSON.stringify(scores)],
  );

  const meanOf = (given: number[]) =>
    Math.round((1000 * given.reduce((sum, one) => sum + one, 0)) / given.length) / 1000;
  const means = scores.map((rows) => rows.map((row) => meanOf(row.filter((score) => score !== null))));
  const { configs, pairs } = await rowsOf(user.db.rpc("run_summary", { p_run: id }));
  const expected = [
    [0, 1],
    [0, 2],
    [1, 2],
  ].map(([a, b]) => {
    const pair = sumPair(means[a], means[b], configs[a].id, configs[b].id);
    return { ...pair, sum: expect.closeTo(pair.sum, 8), squares: expect.closeTo(pair.squares, 8) };
  });
  expect(pairs).toEqual(expected);
  expect(configs[0].squares).toBeCloseTo(sumPair(new Array(70).fill(0), means[0]).squares, 8);
});

describe("a baseline", () => {
  // "old" is right on rows 0 to 9, and "new" on rows 2 to 29.
  const rows = Array.from({ length: 30 }, (_, row) => ({
    expected: `yes ${row}`,
    old: `${row < 10 ? "yes" : "no"} ${row}`,
    new: `${row >= 2 ? "yes" : "no"} ${row}`,
  }));
  const changed = (p_config: string, p_baseline: string, p_better: boolean, p_offset = 0) =>
    rowsOf(user.db.rpc("changed_rows", { p_config, p_baseline, p_better, p_limit: 15, p_offset }));

  it("of the same run turns the stored comparison its way, and lists the rows that changed", async () => {
    const { id, configs, summary } = await runTask(user, await parrotTask(["new", "old"], rows));
    const [fresh, old] = configs.map((config) => config.id);
    expect(summary.pairs).toEqual([{ a: fresh, b: old, n: 30, sum: -18, squares: 22, wins: 2, losses: 20 }]);

    expect(await summaryOf(id, `?baseline=${old}&margin=0`)).toMatchObject({
      winner: fresh,
      sentence: expect.stringMatching(/^A beats B by 60\.0 points/),
      comparisons: [{ a: fresh, b: old, diff: -0.6, p: expect.closeTo((2 * 254) / 2 ** 22, 9) }],
      baseline: {
        id: old,
        session_id: id,
        warnings: [],
        cheapest: fresh,
        comparisons: [
          { a: old, b: fresh, diff: 0.6, better: 20, worse: 2, significant: true, no_worse: true },
        ],
      },
    });
    expect((await summaryOf(id, `?baseline=${fresh}`)).baseline.cheapest).toBe(fresh);

    const better = await changed(fresh, old, true, 15);
    expect([better.total, better.items.map(({ position }) => position)]).toEqual([20, [25, 26, 27, 28, 29]]);
    expect((await changed(fresh, old, false)).items[1]).toEqual({
      position: 1,
      number: 2,
      values: rows[1],
      before: { score: 1, outputs: [{ output: "yes 1", score: 1 }] },
      after: { score: 0, outputs: [{ output: "no 1", score: 0 }] },
    });
  });

  it("of an earlier run is matched by values, in any order, and says what differs", async () => {
    const task = await parrotTask(["old"], [...rows, rows[20]]);
    const earlier = await runTask(user, task);
    const baseline = earlier.configs[0].id;

    // Copies with other ids: reversed, and one of them three times.
    const copy = await runTask(user, await parrotTask(["new"], [...rows, rows[20], rows[20]].reverse()));
    expect((await summaryOf(copy.id, `?baseline=${baseline}`)).baseline).toMatchObject({
      session_id: earlier.id,
      scored: 31,
      comparisons: [{ a: baseline, b: copy.configs[0].id, rows: 31, better: 21, worse: 2 }],
      warnings: [expect.stringContaining("31 of the 32 rows")],
    });
    const worse = await changed(copy.configs[0].id, baseline, false);
    expect(
      worse.items.map(({ before, after }) => [before.outputs[0].output, after.outputs[0].output]),
    ).toEqual([
      ["yes 1", "no 1"],
      ["yes 0", "no 0"],
    ]);

    // A column that neither run uses tells no rows apart, and nor does one that only the later data has.
    const noted = rows.map((row, index) => ({
      ...row,
      new: "unused",
      extra: `${row.old}`,
      note: String(index),
    }));
    const matched = async (columns: string[], data: object[]) => {
      const { id } = await runTask(user, await parrotTask(columns, data));
      return (await summaryOf(id, `?baseline=${baseline}`)).baseline;
    };
    expect(await matched(["old", "extra"], noted)).toMatchObject({
      warnings: [],
      comparisons: [0, 1].map(() => ({ rows: 30, rows_possible: 30, low_coverage: false, diff: 0 })),
    });
    // With the input under another name, only the expected answers would be left to go by.
    expect(
      await matched(
        ["extra"],
        noted.map(({ expected, extra }) => ({ expected, extra })),
      ),
    ).toMatchObject({
      cheapest: null,
      comparisons: [{ rows: 0, low_coverage: true, no_worse: false }],
    });

    // The same id with another value is another row.
    const [first] = await rowsOf(
      user.db.from("dataset_rows").select("id").eq("dataset_id", task.datasetId).order("position").limit(1),
    );
    await rowsOf(
      user.db
        .from("dataset_rows")
        .update({ variable_values: { ...rows[0], old: "edited" } })
        .eq("id", first.id),
    );
    const again = await runTask(user, task, { kpis: [{ ...EXACT[0], type: "contains" }] });
    expect((await summaryOf(again.id, `?baseline=${baseline}`)).baseline).toMatchObject({
      comparisons: [{ rows: 30, diff: 0 }],
      warnings: [
        expect.stringContaining("different evaluators"),
        expect.stringContaining("30 of the 31 rows"),
      ],
    });

    const stranger = await stack.signUp();
    const own = await runTask(stranger, await createTask(stranger));
    const refusal = async (path: string) => {
      const { status, body } = await stranger.api("GET", `/evaluation-sessions/${path}`);
      return [status, body.detail];
    };
    expect(await refusal(`${earlier.id}/summary`)).toEqual([404, "Session not found"]);
    expect(await refusal(`${own.id}/summary?baseline=${baseline}`)).toEqual([404, "Baseline not found"]);
    expect((await refusal(`${own.id}/summary?margin=5`))[1]).toContain("margin");
  });
});
