import { readPreference } from "@domain/evaluators/judge-reply.ts";
import { commonPrompt } from "@domain/evaluators/pairwise-prompt.ts";
import { bradleyTerry } from "@domain/stats/judging/bradley-terry.ts";
import { correctedComparisons, correctedScore } from "@domain/stats/judging/corrected.ts";
import { decideHeadToHead, headToHead } from "@domain/stats/judging/head-to-head.ts";
import { wilsonInterval } from "@domain/stats/methods/mean-interval.ts";
import { slicesOf } from "@domain/stats/slices.ts";
import { disputeOf } from "@domain/stats/verdict/dispute.ts";
import { sliceFinding } from "../../../cli/eval/finer-gates.ts";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import { hasOutsideData, outsideCsv } from "../../support/outside-data.ts";
import {
  average,
  covers,
  drawScores,
  EFFORT,
  idOf,
  report,
  SCENARIOS,
  sumScores,
  withSimulationError,
} from "../../support/simulation.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const named = (count) => times(count, (index) => ({ id: idOf(index), label: idOf(index) }));
const width = ([low, high]) => high - low;
const meanOf = (scores) => ({
  mean: average(scores),
  scored: scores.length,
  squares: scores.length * average(scores.map((score) => score ** 2)),
});

function meeting(a, b, counts) {
  return {
    evaluator: "Better",
    evaluator_id: "e",
    a,
    b,
    a_wins: 0,
    b_wins: 0,
    ties: 0,
    inconsistent: 0,
    errors: 0,
    ...counts,
  };
}

function verdictOf(meetings, count) {
  return decideHeadToHead(headToHead({ meetings, configs: named(count) }), named(count));
}

describe("head to head", () => {
  test.each([
    [
      { a_wins: 2, b_wins: 14, ties: 4 },
      "B",
      /^B beats A head to head: it won 14 and lost 2 of 20 rows, a win rate of 80.0%/,
    ],
    [{ a_wins: 14, b_wins: 2, ties: 4 }, "A", /^A beats B .* 80.0%/],
    [{ a_wins: 4, b_wins: 8 }, null, /^Too close to call.* more rows would settle it/],
    [{ inconsistent: 9 }, null, /changed its mind/],
    [{ b_wins: 12, errors: 8 }, null, /^Too many errors.*8 of 20 rows/],
  ])("%j", (counts, winner, sentence) => {
    expect(verdictOf([meeting("A", "B", counts)], 2)).toMatchObject({
      winner,
      sentence: expect.stringMatching(sentence),
    });
  });

  test("beating the baseline is not beating the others", () => {
    const meetings = [meeting("A", "B", { b_wins: 20 }), meeting("A", "C", { b_wins: 19, a_wins: 1 })];
    expect(verdictOf(meetings, 3)).toMatchObject({
      winner: null,
      sentence: expect.stringMatching(/^B beats A.*only the baseline/),
    });
    expect(verdictOf([...meetings, meeting("B", "C", { a_wins: 15 })], 3).winner).toBe("B");
  });

  test("the ranking recovers the strengths that gave the wins", () => {
    const wins = (a, b, share) => meeting(a, b, { a_wins: 1e6 * share, b_wins: 1e6 * (1 - share) });
    expect(bradleyTerry([wins("A", "B", 1 / 3), wins("A", "C", 1 / 5), wins("B", "C", 1 / 3)])).toEqual(
      [
        ["C", 2 / 3],
        ["B", 1 / 2],
        ["A", 1 / 3],
      ].map(([id, strength]) => ({ id, strength: expect.closeTo(strength, 4) })),
    );
  });

  test.each([2, 4])("among %i equals, a difference is found at most 5% of the time", (count) => {
    const random = seededRandom(`meetings ${count}`);
    const pairs = named(count).flatMap(({ id }, index, all) =>
      all.slice(index + 1).map((other) => [id, other.id]),
    );
    for (const rows of [10, 30, 200]) {
      const found = times(1000 * EFFORT, () => {
        const meetings = pairs.map(([a, b]) => {
          const counts = { a_wins: 0, b_wins: 0, ties: 0, inconsistent: 0 };
          for (let row = 0; row < rows; row++)
            counts[["a_wins", "b_wins", "a_wins", "b_wins", "ties", "inconsistent"][random.integer(0, 5)]]++;
          return meeting(a, b, counts);
        });
        return Number(headToHead({ meetings, configs: named(count) }).some(({ significant }) => significant));
      });
      report(`${count} meet on ${rows} rows`, { found: average(found) });
      expect(average(found)).toBeLessThanOrEqual(0.05);
    }
  });

  test.each([
    ['So: ```json\n{"reason": "r", "winner": "Second"}\n```', { winner: "second", reason: "r" }],
    ['{"reason": "r", "winner": "A"}', { problem: expect.stringContaining('but it is "a"') }],
    [
      '{"reason": "r", "winner": "first"} {"reason": "s", "winner": "tie"}',
      { problem: expect.stringContaining("disagree") },
    ],
    ['{"reason": "cannot tell"}', { problem: expect.stringContaining("no winner") }],
  ])("the reply %s", (reply, read) => {
    expect(readPreference(reply)).toMatchObject(read);
  });

  test("the judge is shown what both prompts share, alike in either order", () => {
    const system = { role: "system", content: "Be a guide." };
    const one = { messages: [system, { role: "user", content: "Kindly {q}" }] };
    const other = { messages: [system, { role: "user", content: "In {city}: {q}" }] };
    expect(commonPrompt(one, other)).toEqual(commonPrompt(other, one));
    expect(commonPrompt(one, other).messages.map(({ content }) => content)).toEqual([
      "Be a guide.",
      "city:\n{city}",
      "q:\n{q}",
    ]);
    expect(commonPrompt(one, one).messages).toEqual(one.messages);
  });
});

function sampleOf(items, count, random) {
  const pool = [...items];
  return times(count, () => pool.splice(random.integer(0, pool.length - 1), 1)[0]);
}

/** How often the interval holds the truth, and its width against that of the grades alone. */
function correct(draw, grades, trials, random) {
  const samples = times(trials, () => {
    const { items, truth } = draw();
    const graded = sampleOf(items, grades, random);
    const rows = graded.map((item) => ({ A: { ...item, grades: 1 } }));
    const { ci } = correctedScore(rows, "A", meanOf(items.map(({ judge }) => judge)));
    return [
      covers(ci, truth),
      width(ci),
      width(wilsonInterval(graded.filter(({ people }) => people).length, grades)),
    ];
  });
  const [coverage, own, alone] = [0, 1, 2].map((place) => average(samples.map((sample) => sample[place])));
  return { coverage, ratio: own / alone };
}

describe("corrected scores", () => {
  const pass = (random, chance) => Number(random.fraction() < chance);
  /** The judge's chance of passing what people pass, and what they fail. */
  const item = (random, truth, [hit, slip]) => {
    const people = pass(random, truth);
    return { people, judge: pass(random, people ? hit : slip) };
  };

  test.each([
    ["lenient", 0.7, [1, 0.67]],
    ["strict", 0.9, [0.8, 0]],
    ["nearly right", 0.8, [1, 0.3]],
    ["rarely wrong", 0.5, [0.97, 0.03]],
    ["passes everything", 0.93, [1, 1]],
  ])("cover the truth with a judge that is %s", (name, truth, habits) => {
    const random = seededRandom(name);
    for (const grades of [10, 20, 50]) {
      const draw = () => ({ truth, items: times(200, () => item(random, truth, habits)) });
      const figures = correct(draw, grades, 500 * EFFORT, random);
      report(`${name}, ${grades} grades`, figures);
      expect(1 - figures.coverage).toBeLessThanOrEqual(withSimulationError(0.05, 500 * EFFORT));
    }
  });

  test.each([
    ["apart", false, (random) => item(random, 0.6, [0.95, 0.1])],
    [
      "alike, on the same rows",
      true,
      (random, first) => (pass(random, 0.9) ? first : item(random, 0.6, [0.95, 0.6])),
    ],
    [
      "opposite, on the same rows",
      true,
      (_, first) => ({ people: 1 - first.people, judge: 1 - first.judge }),
    ],
  ])(
    "of two equals graded %s differ at most 5% of the time, though the judge favours one",
    (name, isShared, second) => {
      const random = seededRandom(name);
      const truth = name.startsWith("opposite") ? 0.5 : 0.6;
      const found = times(500 * EFFORT, () => {
        const items = times(150, () => item(random, truth, [0.95, 0.4])).map((A) => ({
          A,
          B: second(random, A),
        }));
        const rows = items.slice(0, 40).map(({ A, B }, index) => ({
          A: { ...A, people: isShared || index % 2 ? A.people : null },
          B: { ...B, people: isShared || !(index % 2) ? B.people : null },
        }));
        const configs = named(2).map((config) => ({
          ...config,
          evaluators: [{ id: "e", name: "Good", ...meanOf(items.map((one) => one[config.id].judge)) }],
        }));
        return Number(
          correctedComparisons({ graded: [{ evaluator_id: "e", rows }], configs })[0].significant,
        );
      });
      report(name, { found: average(found) });
      expect(average(found)).toBeLessThanOrEqual(withSimulationError(0.05, found.length));
    },
  );

  test.runIf(hasOutsideData)(
    "on LLMBar, they cover the people's rate for every judge, and a good one saves grades",
    () => {
      const lines = outsideCsv("llmbar-judge-agreement/verdicts.csv");
      const random = seededRandom("llmbar");
      const judges = Object.keys(lines[0]).filter((name) => name.includes(":"));
      const ratios = {};
      for (const judge of [...judges, "useless"]) {
        const items = lines.map((line) => ({
          people: Number(line.human === "1"),
          judge: judge === "useless" ? pass(random, 0.5) : Number(line[judge] === "1"),
        }));
        const truth = average(items.map(({ people }) => people));
        for (const grades of [20, 50, 100]) {
          const figures = correct(() => ({ items, truth }), grades, 500 * EFFORT, random);
          report(`${judge}, ${grades} grades`, figures);
          expect(figures.coverage, `${judge}, ${grades} grades`).toBeGreaterThanOrEqual(0.93);
          ratios[`${judge} ${grades}`] = figures.ratio;
        }
      }
      expect(ratios["GPT-4/Vanilla:original 50"]).toBeLessThanOrEqual(0.85);
      expect(Math.max(ratios["useless 20"], ratios["useless 50"], ratios["useless 100"])).toBeLessThanOrEqual(
        1.1,
      );
    },
  );
});

test.each([
  ["nothing", {}, undefined],
  ["grades", { corrected_comparisons: [{ a: "A", b: "B", diff: -0.3, significant: true }] }, "grades"],
  [
    "grades that agree",
    { corrected_comparisons: [{ a: "A", b: "B", diff: 0.3, significant: true }] },
    undefined,
  ],
  [
    "grades that may be chance",
    { corrected_comparisons: [{ a: "A", b: "B", diff: -0.3, significant: false }] },
    undefined,
  ],
  ["a lost meeting", { counts: { a_wins: 20 } }, "head_to_head"],
  ["a won meeting", { counts: { b_wins: 20 } }, undefined],
  ["pair grades", { counts: { b_wins: 20 }, people: { a_wins: 9, b_wins: 0, ties: 1 } }, "pair_grades"],
  ["too few pair grades", { counts: { b_wins: 20 }, people: { a_wins: 3, b_wins: 0, ties: 0 } }, undefined],
])("what disputes the winner B: %s", (_, { corrected_comparisons = [], counts, people = null }, by) => {
  const configs = named(2);
  const head_to_head = headToHead({ meetings: counts && [meeting("A", "B", counts)], configs }).map(
    (met) => ({ ...met, people }),
  );
  expect(disputeOf({ winner: "B", configs, corrected_comparisons, head_to_head })?.by).toBe(by);
});

describe("slices", () => {
  function slicesOfScores(groups) {
    const whole = sumScores(groups[0].map((_, config) => groups.flatMap((scores) => scores[config])));
    const sums = groups.map((scores, index) => ({
      column: "topic",
      value: `t${index}`,
      rows: scores[0].length,
      ...sumScores(scores),
    }));
    return slicesOf(sums, whole);
  }

  test("one that fell while the total rose is pointed out", () => {
    const steady = (rows, a, b) => [times(rows, () => a), times(rows, () => b)];
    expect(
      slicesOfScores([steady(40, 0, 1), steady(10, 1, 0), steady(4, 1, 0)]).map(({ warnings }) => warnings),
    ).toEqual([
      [],
      [
        expect.stringMatching(
          /^B is ahead of A overall, but where topic is “t1” it is worse by 100.0 points .* on 10 rows/,
        ),
      ],
      [],
    ]);
  });

  test("the gate counts only those that could be tested", () => {
    const steady = (rows, a, b) => [times(rows, () => a), times(rows, () => b)];
    const finding = (groups) => {
      const slices = slicesOfScores(groups);
      const [{ a, b }] = slices[0].comparisons;
      return sliceFinding(b, a, slices);
    };
    expect(finding([steady(5, 1, 0), steady(5, 1, 0)]).outcome).toBe("unknown");
    expect(finding([steady(9, 1, 1), steady(5, 1, 0)])).toEqual({
      outcome: "passed",
      reason: expect.stringMatching(/any of 1 slices\. 1 more could not be tested/),
    });
  });

  test("one is not tested when a configuration fails on many of its repeats", () => {
    const sums = sumScores([times(20, () => 1), times(20, () => 0)]);
    const configs = sums.configs.map((config) => ({ ...config, results: 100, errors: 50 }));
    const [{ comparisons }] = slicesOf([{ column: "topic", value: "t", rows: 20, ...sums }], {
      ...sums,
      configs,
    });
    expect(comparisons).toMatchObject([{ tested: false, significant: false }]);
  });

  test.each(SCENARIOS)("among equals, any of 10 slices differs at most 5% of the time: $name", (scenario) => {
    const random = seededRandom(scenario.name);
    const found = times(400 * EFFORT, () => {
      const slices = slicesOfScores(times(10, (index) => drawScores(scenario, 2, 10 + 10 * index, random)));
      return Number(slices.some(({ comparisons }) => comparisons[0].significant));
    });
    report(`slices, ${scenario.name}`, { found: average(found) });
    expect(average(found)).toBeLessThanOrEqual(0.05);
  });
});
