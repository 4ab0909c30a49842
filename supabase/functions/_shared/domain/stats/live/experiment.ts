import { z } from "zod";
import { wilsonInterval } from "../methods/mean-interval.ts";
import { look } from "../stopping/stopping-rule.ts";
import { ALPHA, type Interval } from "../sums.ts";
import type { ScoreEvent } from "./fall.ts";

/** A version that is rated far more often than another gets no further ahead than this. */
const MOST_WAITING = 2000;
/** The intervals are narrowest at some hundred users. */
const TUNING_USERS = 20;

export const tallySchema = z.object({
  arms: z.array(
    z.object({ users: z.number(), sum: z.number(), waiting: z.array(z.number()), isBeaten: z.boolean() }),
  ),
  evidence: z.array(z.number()).nullable(),
});

export type Tally = z.infer<typeof tallySchema>;

/** Users are dealt at random, so the next one of each version makes a row of the early stopping rule. */
export function tallyScores(
  earlier: Tally | null,
  versions: number[],
  events: Array<Pick<ScoreEvent, "version" | "score">>,
): Tally {
  const tally = structuredClone(earlier) ?? {
    arms: versions.map((): Tally["arms"][number] => ({ users: 0, sum: 0, waiting: [], isBeaten: false })),
    evidence: null,
  };
  const { arms } = tally;
  for (const { version, score } of events) {
    const arm = arms[versions.indexOf(version)];
    if (!arm) continue;
    arm.users++;
    arm.sum += score;
    const left = arms.filter(({ isBeaten }) => !isBeaten);
    if (left.length < 2 || arm.isBeaten || arm.waiting.length >= MOST_WAITING) continue;
    arm.waiting.push(score);
    while (
      arms.filter(({ isBeaten }) => !isBeaten).length > 1 &&
      arms.every(({ isBeaten, waiting }) => isBeaten || waiting.length > 0)
    ) {
      const row = arms
        .map(({ waiting }) => waiting.shift() ?? 0)
        .map((next): [number, number] => [next, next]);
      const { evidence, drops } = look({
        from: 0,
        evidence: tally.evidence,
        running: arms.map(({ isBeaten }) => !isBeaten),
        rows: [row],
      });
      tally.evidence = evidence;
      for (const [index, one] of arms.entries())
        one.isBeaten ||= drops.some(({ config }) => config === index);
    }
  }
  return tally;
}

export function winnerOf({ arms }: Tally, versions: number[]): number | null {
  const [only, other] = versions.filter((_, index) => !arms[index]?.isBeaten);
  return other === undefined ? (only ?? null) : null;
}

/** Wilson's interval on Robbins' mixture boundary, which allows for looking all the time. */
export function anytimeInterval({ users, sum }: Tally["arms"][number]): Interval {
  const growth = 1 + users / TUNING_USERS;
  return wilsonInterval(sum, users, Math.sqrt((1 + TUNING_USERS / users) * Math.log(growth / ALPHA ** 2)));
}
