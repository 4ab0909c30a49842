import { seededRandom } from "@domain/random.ts";
import { anytimeInterval, tallyScores, winnerOf } from "@domain/stats/live/experiment.ts";
import { watchForFall } from "@domain/stats/live/fall.ts";
import { expect, test } from "vitest";
import { average, covers, EFFORT, report } from "../../support/simulation.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const pass = (chance) => (random) => Number(random.fraction() < chance);
const STEADY = [
  ["90% passes", pass(0.9), 0.9],
  ["50% passes", pass(0.5), 0.5],
  ["graded scores", (random) => random.fraction(), 0.5],
];
const eventsOf = (count, draw, random, version = 1) =>
  times(count, (id) => ({ id, version, score: draw(random), lot: random.fraction() }));

test.each(STEADY)("10,000 steady calls with %s seldom raise an alert", (name, draw) => {
  const random = seededRandom(name);
  const alerted = average(
    times(200 * EFFORT, () => Number(watchForFall(null, eventsOf(10_000, draw, random)).falls.length > 0)),
  );
  report(`false alerts, ${name}`, { alerted });
  expect(alerted).toBeLessThanOrEqual(0.05);
});

test("calls that all pass, or that get better, never do", () => {
  const random = seededRandom("better");
  const rising = () => [...eventsOf(50, pass(0.5), random), ...eventsOf(1000, pass(1), random)];
  expect(times(50, () => watchForFall(null, eventsOf(2000, pass(1), random)).falls).flat()).toEqual([]);
  expect(average(times(100, () => watchForFall(null, rising()).falls.length))).toBeLessThanOrEqual(0.05);
});

test.each([100, 300, 2000, 10_000])(
  "a fall from 90 to 70 after %i calls is caught within 200 at the median",
  (before) => {
    const random = seededRandom(`fall ${before}`);
    const delays = times(61 * EFFORT, () => {
      let { watch } = watchForFall(null, eventsOf(before, pass(0.9), random));
      // The rule looks after every call however they are handed to it, so steps of five only round the delay up.
      for (let seen = 5; seen <= 400; seen += 5) {
        const looked = watchForFall(watch, eventsOf(5, pass(0.7), random, 2));
        if (looked.falls.length > 0) return seen;
        watch = looked.watch;
      }
      return Infinity;
    }).sort((a, b) => a - b);
    const median = delays[Math.floor(delays.length / 2)];
    report(`after ${before} calls, the median is ${median}`, {
      "within 200": average(delays.map((delay) => Number(delay <= 200))),
    });
    expect(median).toBeLessThanOrEqual(200);
  },
);

test.each(STEADY.flatMap((steady) => [2, 4].map((arms) => [arms, ...steady])))(
  "10,000 users of %i equal versions with %s seldom name a winner",
  (arms, name, draw, truth) => {
    const random = seededRandom(name + arms);
    const versions = times(arms, (index) => index + 1);
    const runs = times(40 * EFFORT, () =>
      tallyScores(
        null,
        versions,
        times(10_000, () => ({ version: random.pick(versions), score: draw(random) })),
      ),
    );
    const named = average(runs.map((tally) => Number(winnerOf(tally, versions) !== null)));
    report(`false winners of ${arms}, ${name}`, { named });
    expect(named).toBeLessThanOrEqual(0.05);
    expect(
      average(runs.map((tally) => covers(anytimeInterval(tally.arms[0]), truth))),
    ).toBeGreaterThanOrEqual(0.95);
  },
);

test("the better version wins, however the scores are handed over", () => {
  const random = seededRandom("winner");
  const events = times(900, () => random.pick([3, 5, 7])).map((version) => ({
    version,
    score: pass(version === 5 ? 0.9 : 0.6)(random),
  }));
  const whole = tallyScores(null, [3, 5, 7], events);
  expect(winnerOf(whole, [3, 5, 7])).toBe(5);
  expect(events.reduce((tally, event) => tallyScores(tally, [3, 5, 7], [event]), null)).toEqual(whole);
});
