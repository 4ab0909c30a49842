import { z } from "zod";
import { wilsonInterval } from "../methods/mean-interval.ts";
import { type Interval, ROUNDING_SLACK } from "../sums.ts";

/** `count` outputs that several people graded: this many passed each, and this many failed it. */
export const panelSchema = z.object({
  passes: z.number(),
  fails: z.number(),
  judge_passed: z.boolean(),
  count: z.number(),
});
export type Panel = z.infer<typeof panelSchema>;

interface Share {
  share: number;
  /** 95%. Wilson's, over outputs: the grades of one output are not independent, so it counts once. */
  interval: Interval;
}

export interface PeopleAgreement {
  /** Those that two or more people graded. Every figure here is on these alone. */
  outputs: number;
  /** How often two of an output's graders agree. */
  people: Share;
  /** How often the judge agrees with one of them. */
  judge: Share;
  /** Fleiss's, between the people. Null when every grade is the same. */
  kappa: number | null;
  /** Outputs with as many passes as fails, which have no majority to hold the judge to. */
  tied: number;
}

/** Null until two people have graded the same output. */
export function peopleAgreement(panels: Panel[]): PeopleAgreement | null {
  const sum = (value: (panel: Panel, size: number) => number): number =>
    panels.reduce((total, panel) => total + panel.count * value(panel, panel.passes + panel.fails), 0);
  const outputs = sum(() => 1);
  if (outputs === 0) return null;
  const shareOf = (agreed: number): Share => ({
    share: agreed / outputs,
    interval: wilsonInterval(agreed, outputs),
  });

  const people = shareOf(sum(({ passes, fails }, size) => 1 - (2 * passes * fails) / (size * (size - 1))));
  const passRate = sum(({ passes }, size) => passes / size) / outputs;
  const byChance = passRate ** 2 + (1 - passRate) ** 2;
  return {
    outputs,
    people,
    judge: shareOf(sum(({ passes, fails, judge_passed }, size) => (judge_passed ? passes : fails) / size)),
    kappa: byChance > 1 - ROUNDING_SLACK ? null : (people.share - byChance) / (1 - byChance),
    tied: sum(({ passes, fails }) => Number(passes === fails)),
  };
}
