import { formatCount } from "../../format.ts";
import { LIMITS } from "../../limits.ts";
import type { RunVerdict } from "./run-verdict.ts";
import { labelOf } from "./sentence.ts";

/** With fewer, a corrected score says little. */
export const USEFUL_GRADES = 20;

export interface NextStep {
  text: string;
  /** The results page's tab in which it is done. */
  tab?: "judge" | "pairs";
}

const AFTER_DISPUTE = {
  grades: { text: "Improve the judge, and score the outputs again.", tab: "judge" },
  pair_grades: {
    text: "Reword the judge's goal to say what people prefer, and score the outputs again.",
    tab: "pairs",
  },
  head_to_head: { text: "Grade some pairs yourself, to see which KPI measures what you want.", tab: "pairs" },
} satisfies Record<string, NextStep>;

function gradeCount({ configs, head_to_head }: RunVerdict): number {
  const counts = [
    ...configs.flatMap(({ evaluators }) => evaluators.map(({ corrected }) => corrected?.grades ?? 0)),
    ...head_to_head.map(({ people }) => (people ? people.a_wins + people.b_wins + people.ties : 0)),
  ];
  return counts.reduce((sum, count) => sum + count, 0);
}

function afterWin(verdict: RunVerdict, winner: string): NextStep {
  const { configs, corrected_comparisons, head_to_head } = verdict;
  const label = labelOf(winner, configs);
  const byPeople = corrected_comparisons.filter(({ a, b }) => a === winner || b === winner);
  const evaluators = configs[0]?.evaluators ?? [];
  const hasJudge = evaluators.some(({ type }) => type === "judge");
  const outputs = configs.reduce((sum, { results, errors }) => sum + results - errors, 0);
  const wanted = Math.min(USEFUL_GRADES, hasJudge ? outputs : Math.floor(outputs / 2)) - gradeCount(verdict);
  if (wanted > 0 && (hasJudge || (evaluators.length === 0 && head_to_head.length > 0)))
    return {
      text: `This rests on a model's judgement. Grade ${formatCount(wanted)} ${hasJudge ? "output" : "pair"}${wanted === 1 ? "" : "s"} yourself to see if you agree.`,
      tab: hasJudge ? "judge" : "pairs",
    };
  if (byPeople.some(({ significant }) => !significant))
    return {
      text: `The judge prefers ${label}, and people's grades do not confirm that yet. Grade more, or save it on the judge's word.`,
      tab: "judge",
    };
  return { text: `Save ${label} to call it from your code.` };
}

/** What to do about a finished run's verdict. */
export function nextStep(verdict: RunVerdict): NextStep {
  const { configs, winner, more_rows, head_to_head } = verdict;
  if ([...configs, ...head_to_head].some(({ errors }) => errors > 0))
    return { text: "Retry what failed, so that the verdict covers every sample." };
  if (verdict.dispute) return AFTER_DISPUTE[verdict.dispute.by];
  if (winner) return afterWin(verdict, winner);
  if (configs.length === 1)
    return { text: "Try a second prompt or model, to have something to compare it with." };
  if (more_rows !== null && more_rows <= LIMITS.datasetRows / 10)
    return {
      text: `Add about ${formatCount(more_rows)} samples and run again. Until then, do not count on the lead.`,
    };
  return {
    text: "No configuration is shown to be the best. Choose among the leaders by cost and speed, or add harder samples.",
  };
}
