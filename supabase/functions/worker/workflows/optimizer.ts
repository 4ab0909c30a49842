import { z } from "zod";
import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { less, testReserve } from "../../_shared/domain/optimizer/budget.ts";
import { bestOf, type Candidate } from "../../_shared/domain/optimizer/candidates.ts";
import { type Plan, planSchema } from "../../_shared/domain/optimizer/plan.ts";
import {
  advanceSearch,
  poolOf,
  type Search,
  searchSchema,
  type Trial,
  trialResultSchema,
} from "../../_shared/domain/optimizer/search.ts";
import { Refusal } from "../../_shared/refusal.ts";
import { proposerMaterial, proposerPrompt } from "../../_shared/services/assistant/proposer.ts";
import { stepClaimSchema, type StepContext, type Workflow } from "./workflow.ts";

// A user can write the plan, so it is read in the step, where a bad one fails that optimisation alone.
const claimSchema = stepClaimSchema.extend({
  id: z.string(),
  step: z.enum(["search", "conclude"]),
  plan: z.unknown(),
  search: z.unknown(),
  results: z.unknown(),
  max_cost: z.number().nullable(),
  max_calls: z.number().nullable(),
  cost: z.number(),
  calls: z.number(),
  run: z
    .object({
      status: z.string(),
      finished: z.boolean(),
      pause_code: z.string().nullable(),
      pause_reason: z.string().nullable(),
    })
    .nullable(),
});
type Claim = z.infer<typeof claimSchema>;

function promptOf({ prompt, cheaper }: Plan, { messages, parent }: Candidate, label: string): object {
  const { provider, model } = parent !== null && cheaper ? cheaper : prompt;
  return { ...prompt, provider, model, messages, label };
}

function trialOf(
  plan: Plan,
  { candidates, row }: Search,
  { kind, candidate, rows }: Trial,
  claim: Claim,
): object | undefined {
  const subject = candidates[Number(candidate)];
  // The cap is a total, and leaves the test its share. A run takes no cap of 0.
  const { cost, calls } = less(
    { cost: claim.max_cost ?? Infinity, calls: claim.max_calls ?? Infinity },
    testReserve(plan, row),
  );
  const caps = {
    ...(claim.max_cost && { max_cost: Math.max(cost, 1e-12) }),
    ...(claim.max_calls && { max_calls: calls }),
  };
  if (!subject) return undefined;
  return kind === "propose"
    ? { ...caps, prompt: proposerPrompt(plan), material: proposerMaterial(plan, subject, rows, candidates) }
    : { ...caps, prompt: promptOf(plan, subject, "Candidate"), rows };
}

async function advanceSearchStep({ claim, service }: StepContext<Claim>): Promise<void> {
  const { run } = claim;
  const isCut = run?.pause_code === "run_cap";
  if (run?.status !== "pending" && !isCut)
    throw new Refusal(409, run?.pause_reason ?? "Its calls were stopped.");
  const plan = planSchema.parse(claim.plan);
  const earlier = searchSchema.nullable().parse(claim.search);
  const results = trialResultSchema.array().parse(claim.results);
  const budget = { cost: claim.max_cost ?? Infinity, calls: claim.max_calls ?? Infinity };
  const used = { cost: claim.cost, calls: claim.calls };
  const search = advanceSearch(earlier, { plan, budget, used, results: isCut ? undefined : results });

  const [original] = search.candidates;
  const best = bestOf(poolOf(search, plan));
  const hasRival = !search.trial && original && best && best !== original;
  const answer = await service.rpc("advance_optimization", {
    p_lease: claim.lease,
    p_search: asJson(search),
    p_trial: search.trial ? asJson(trialOf(plan, search, search.trial, claim) ?? {}) : undefined,
    p_test: hasRival
      ? asJson([promptOf(plan, original, "Original"), promptOf(plan, best, "Best")])
      : undefined,
    p_reason: search.ending ?? undefined,
  });
  unwrap(answer);
}

async function conclude({ claim, service }: StepContext<Claim>): Promise<void> {
  const { run, lease } = claim;
  if (run && !run.finished)
    throw new Refusal(
      409,
      run.pause_code === "run_cap"
        ? "The test needs more than was set aside for it. Resume it with a larger budget."
        : (run.pause_reason ?? "Its test was stopped."),
    );
  const search = searchSchema.parse(claim.search);
  const p_reason = run ? (search.ending ?? undefined) : "Its test session was deleted.";
  unwrap(await service.rpc("advance_optimization", { p_lease: lease, p_search: asJson(search), p_reason }));
}

/** A step is due whenever an optimisation has no calls queued or in flight. */
export const optimizer: Workflow<Claim> = {
  name: "optimization",
  steps: { search: advanceSearchStep, conclude },
  stepsThatQueue: ["search"],
  idOf: (claim) => claim.id,

  async claimDue({ service, settings }) {
    return claimSchema
      .array()
      .parse(
        unwrap(await service.rpc("claim_optimizations", { p_lease_seconds: settings.ASSAY_LEASE_SECONDS })),
      );
  },
  async hold({ service, settings }, lease) {
    return unwrap(
      await service.rpc("hold_optimization", {
        p_lease: lease,
        p_lease_seconds: settings.ASSAY_LEASE_SECONDS,
      }),
    );
  },
  async finish({ service }, lease, failure) {
    unwrap(await service.rpc("release_optimization", { p_lease: lease, p_error: failure?.message }));
  },
};
