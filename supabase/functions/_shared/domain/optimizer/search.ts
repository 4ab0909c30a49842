import { z } from "zod";
import { type Random, seededRandom } from "../random.ts";
import { pairedTest } from "../stats/methods/paired.ts";
import {
  BATCH_ROWS,
  type Budget,
  effortOf,
  FEWEST_ROWS,
  fits,
  less,
  MOST_PROPOSALS,
  PROBE_ROWS,
  testReserve,
} from "./budget.ts";
import {
  bestOf,
  type Candidate,
  candidateSchema,
  type Case,
  caseSchema,
  meanOf,
  pickParent,
  total,
} from "./candidates.ts";
import type { Effort, Plan } from "./plan.ts";
import { type Proposal, proposalProblem, readProposal, withExamples } from "./proposals.ts";

const MOST_FAILURES_KEPT = 8;
const PATIENCE = { unusable: 5, withoutGain: 20 };
const EXAMPLES = { every: 4, count: 2 };
/** Dropping a candidate is no claim, so it needs less proof than a verdict. */
const CLEARLY_BEHIND = 0.2;

const trialSchema = z.object({
  /** A probe looks for a parent's failures, and a batch tries its rewrite on them. */
  kind: z.enum(["validate", "probe", "propose", "batch"]),
  candidate: z.string(),
  /** For a proposal, the rows whose failures it is shown. */
  rows: z.array(z.number()),
});

export const searchSchema = z.object({
  candidates: z.array(candidateSchema),
  /** Null once the search has ended. */
  trial: trialSchema.nullable(),
  ending: z.string().nullable(),
  /** What had been spent when the trial began, and the most that a validated row has taken. */
  used: z.object({ calls: z.number(), cost: z.number() }),
  row: z.object({ calls: z.number(), cost: z.number() }),
});

export const trialResultSchema = z.object({
  row: z.number(),
  score: z.number().nullable(),
  error: z.string().nullable(),
  /** Of a train row. */
  case: caseSchema.optional(),
  /** The proposer's. */
  reply: z.string().nullish(),
});

export type Search = z.infer<typeof searchSchema>;
export type Trial = z.infer<typeof trialSchema>;
export type TrialResult = z.infer<typeof trialResultSchema>;

export interface Progress {
  plan: Plan;
  budget: Budget;
  used: Effort;
  /** Undefined when the budget cut the trial short. */
  results: TrialResult[] | undefined;
}

/** A trial, or why the search ends. */
type Next = Trial | string;

const OUT_OF_BUDGET = "The budget for the search is used up.";

/** In the search for a cheaper prompt, the original is only the mark to reach. */
export function poolOf({ candidates }: Search, { cheaper }: Plan): Candidate[] {
  return candidates.filter(({ status, parent }) => status === "kept" && !(cheaper && parent === null));
}

/** One move of the search. It changes a copy, and has no state of its own, so a worker can stop between any two. */
class Move {
  readonly #random: Random;

  constructor(
    readonly search: Search,
    private readonly progress: Progress,
  ) {
    this.#random = seededRandom(`${progress.plan.seed} ${search.candidates.length}`);
  }

  next(): Next {
    const { trial, candidates } = this.search;
    const { results, plan } = this.progress;
    if (!trial)
      return this.#validate(this.#add(null, { reason: "The original.", messages: plan.prompt.messages }));
    const candidate = candidates[Number(trial.candidate)];
    if (!candidate || !results) return OUT_OF_BUDGET;
    if (trial.kind === "propose") {
      const [{ reply, error } = { reply: "", error: null }] = results;
      return this.#try(
        candidate,
        error ? { reason: "", messages: [], problem: error } : readProposal(reply ?? ""),
        trial.rows,
      );
    }
    if (trial.kind === "validate") return this.#afterValidation(candidate, results);
    this.#record(candidate, results);
    return trial.kind === "probe" ? this.#rewrite(candidate) : this.#afterBatch(candidate, trial.rows);
  }

  #add(parent: Candidate | null, { reason, messages }: Proposal): Candidate {
    const { candidates } = this.search;
    const { cost: spent, calls } = this.progress.used;
    const blank = { status: "trying" as const, problem: null, validation: [], train: {}, failures: [] };
    const candidate = {
      ...blank,
      id: String(candidates.length),
      parent: parent?.id ?? null,
      messages,
      reason,
      spent,
      calls,
    };
    candidates.push(candidate);
    return candidate;
  }

  #decide(candidate: Candidate, status: Candidate["status"], problem: string | null = null): void {
    const { cost: spent, calls } = this.progress.used;
    Object.assign(candidate, { status, problem, spent, calls, ...(status !== "kept" && { failures: [] }) });
  }

  #affords(rows: number, proposal?: Effort): boolean {
    const { plan, budget, used } = this.progress;
    const { row } = this.search;
    return fits(effortOf(rows, row, proposal), less(less(budget, used), testReserve(plan, row)));
  }

  /** An error counts as 0 here: a prompt that makes calls fail is a bad one. */
  #record(candidate: Candidate, results: TrialResult[]): void {
    for (const { row, score, case: shown } of results) {
      candidate.train[row] = score ?? 0;
      if (shown && score !== null && score < 1) candidate.failures.push({ ...shown, row });
    }
    const scoreOf = ({ row }: { row: number }): number => candidate.train[row] ?? 0;
    candidate.failures = candidate.failures
      .sort((one, other) => scoreOf(one) - scoreOf(other))
      .slice(0, MOST_FAILURES_KEPT);
  }

  #validate(candidate: Candidate): Trial {
    const { train, validation } = this.progress.plan.rows;
    const done = candidate.validation.length;
    const isRival = poolOf(this.search, this.progress.plan).length > 0;
    const count = Math.min(
      validation - done,
      isRival ? Math.max(FEWEST_ROWS, Math.ceil(validation / 3)) : validation,
    );
    return {
      kind: "validate",
      candidate: candidate.id,
      rows: Array.from({ length: count }, (_, index) => train + done + index),
    };
  }

  #afterValidation(candidate: Candidate, results: TrialResult[]): Next {
    const { plan, used } = this.progress;
    const { search } = this;
    const isCopy = plan.cheaper && candidate.id === "1";
    if ((candidate.parent === null || isCopy) && results.every(({ score }) => score === null))
      return `The original got no score on any row${isCopy ? " on the cheaper model" : ""}. ${results[0]?.error ?? ""}`;
    candidate.validation.push(...results.map(({ score }) => score ?? 0));
    const took = less(used, search.used);
    search.row = {
      calls: Math.max(search.row.calls, took.calls / results.length),
      cost: Math.max(search.row.cost, took.cost / results.length),
    };
    const best = bestOf(poolOf(search, plan));
    if (candidate.validation.length === plan.rows.validation) {
      this.#decide(candidate, "kept");
      if (plan.cheaper && candidate.parent === null)
        return this.#validate(
          this.#add(candidate, {
            reason: `The original on ${plan.cheaper.model}.`,
            messages: candidate.messages,
          }),
        );
    } else if (best && isClearlyBehind(candidate, best)) {
      this.#decide(
        candidate,
        "behind",
        `It was clearly behind the best after ${candidate.validation.length} validation rows.`,
      );
    } else return this.#validate(candidate);
    return this.#newRound();
  }

  #endingReason(pool: Candidate[], best: Candidate): string | undefined {
    const { candidates } = this.search;
    const { cheaper } = this.progress.plan;
    const latest = candidates.slice(-PATIENCE.unusable);
    if (cheaper && candidates[0] && meanOf(best) >= meanOf(candidates[0]))
      return "The cheaper model has reached the original's score on the validation rows.";
    if (pool.some((candidate) => meanOf(candidate) === 1)) return "No validation row is left to improve.";
    if (latest.every(({ status }) => status === "invalid"))
      return `${PATIENCE.unusable} proposals in a row could not be used. ${latest.at(-1)?.problem ?? ""}`;
    if (candidates.length - 1 - Number(best.id) >= PATIENCE.withoutGain)
      return `${PATIENCE.withoutGain} proposals in a row brought no gain.`;
    return candidates.length > MOST_PROPOSALS
      ? `It has made ${MOST_PROPOSALS} proposals, which is the limit.`
      : undefined;
  }

  #newRound(): Next {
    const { plan } = this.progress;
    const pool = poolOf(this.search, plan);
    const best = bestOf(pool);
    const ending = best && this.#endingReason(pool, best);
    if (ending) return ending;
    const teachable = pool.filter(
      (candidate) => candidate.failures.length > 0 || this.#unseen(candidate).length > 0,
    );
    // With the best one spent, rewriting a worse one would only repeat its steps.
    const parent = best && teachable.includes(best) && pickParent(teachable, this.#random);
    return parent
      ? this.#rewrite(parent)
      : "The best prompt fails on no train row, so there is nothing more to learn from.";
  }

  /** The train rows that it has not run, those that its parent failed first. */
  #unseen({ train, parent }: Candidate): number[] {
    const earlier = this.search.candidates[Number(parent)]?.train ?? {};
    const rows = Array.from({ length: this.progress.plan.rows.train }, (_, row) => row).filter(
      (row) => !(row in train),
    );
    return this.#random.shuffle(rows).sort((one, other) => (earlier[one] ?? 0.99) - (earlier[other] ?? 0.99));
  }

  #rewrite(parent: Candidate): Next {
    const { plan } = this.progress;
    const children = this.search.candidates.filter((candidate) => candidate.parent === parent.id).length;
    const unseen = this.#unseen(parent).slice(0, PROBE_ROWS);
    // A parent that has been rewritten in vain needs other failures.
    const needsMore = parent.failures.length < Math.min(MOST_FAILURES_KEPT, BATCH_ROWS - 1 + children);
    const rest = BATCH_ROWS + plan.rows.validation;
    if (needsMore && unseen.length > 0 && this.#affords(unseen.length + rest, plan.proposal))
      return { kind: "probe", candidate: parent.id, rows: unseen };
    if (!this.#affords(rest, plan.proposal)) return OUT_OF_BUDGET;
    if (parent.failures.length === 0) return unseen.length > 0 ? OUT_OF_BUDGET : this.#newRound();

    const failures = this.#random.shuffle(parent.failures);
    const rowsOf = (some: Array<Case & { row: number }>): number[] =>
      some.slice(0, BATCH_ROWS).map(({ row }) => row);
    const hasTurn = this.search.candidates.length % EXAMPLES.every === 0 && failures.length > EXAMPLES.count;
    const examples = hasTurn
      ? withExamples(parent.messages, failures.slice(0, EXAMPLES.count), plan)
      : undefined;
    // It would pass its own examples whatever they teach.
    if (examples) return this.#try(parent, examples, rowsOf(failures.slice(EXAMPLES.count)));
    return { kind: "propose", candidate: parent.id, rows: rowsOf(failures) };
  }

  #try(parent: Candidate, proposal: Proposal, rows: number[]): Next {
    const tried = this.search.candidates.map(({ messages }) => messages);
    const problem = proposal.problem ?? proposalProblem(proposal.messages, this.progress.plan, tried);
    const child = this.#add(parent, proposal);
    if (!problem) return { kind: "batch", candidate: child.id, rows };
    this.#decide(child, "invalid", problem);
    return this.#newRound();
  }

  #afterBatch(child: Candidate, rows: number[]): Next {
    const parent = this.search.candidates[Number(child.parent)];
    const scoreOf = (candidate?: Candidate): number => total(rows.map((row) => candidate?.train[row] ?? 0));
    if (scoreOf(child) > scoreOf(parent)) return this.#validate(child);
    this.#decide(
      child,
      "rejected",
      `It did no better than its parent on ${rows.length} of that one's failures.`,
    );
    return this.#newRound();
  }
}

function isClearlyBehind({ validation }: Candidate, best: Candidate): boolean {
  const gaps = validation.map((score, row) => score - (best.validation[row] ?? 0));
  const { diff, p } = pairedTest({
    n: gaps.length,
    sum: total(gaps),
    squares: total(gaps.map((gap) => gap ** 2)),
    wins: gaps.filter((gap) => gap > 0).length,
    losses: gaps.filter((gap) => gap < 0).length,
  });
  return diff < 0 && p < CLEARLY_BEHIND;
}

function copyOf(search: Search): Search {
  const candidates = search.candidates.map((one) =>
    ["kept", "trying"].includes(one.status)
      ? { ...one, validation: [...one.validation], train: { ...one.train }, failures: [...one.failures] }
      : one,
  );
  return { ...search, candidates };
}

/** The search once its trial's results are in, with the next trial or its ending. */
export function advanceSearch(earlier: Search | null, progress: Progress): Search {
  const { plan, used } = progress;
  const move = new Move(
    earlier ? copyOf(earlier) : { candidates: [], trial: null, ending: null, used, row: plan.row },
    progress,
  );
  const next = move.next();
  if (typeof next !== "string") return { ...move.search, used, trial: next };
  const candidates = move.search.candidates.map((candidate): Candidate => ({
    ...candidate,
    failures: [],
    ...(candidate.status === "trying" && {
      status: "rejected",
      problem: "The search ended before it was validated.",
    }),
  }));
  return { ...move.search, candidates, used, trial: null, ending: next };
}
