import { z } from "zod";
import type { Db } from "../../_shared/db/client.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Assistant } from "../../_shared/services/assistant/ask.ts";
import type { Catalogue } from "../../_shared/services/models/catalogue.ts";

/** What the runner needs of a claimed step. A workflow adds what its own steps read. */
export const stepClaimSchema = z.object({
  step: z.string(),
  lease: z.string(),
  attempts: z.number(),
  /** Not null when an earlier attempt got as far as storing it. */
  answer: z.unknown(),
  /** Who pays, and in whose name the step writes. */
  user_id: z.string(),
  workspace_id: z.string(),
  /** Whose spending its calls count towards. */
  task_id: z.string().nullable(),
});
export type StepClaim = z.infer<typeof stepClaimSchema>;

export interface StepContext<Claim extends StepClaim> {
  claim: Claim;
  /** Queries as the workflow's user. */
  db: Db;
  /** For what only the worker may write. */
  service: Db;
  catalogue: () => Promise<Catalogue>;
  /** Asks the model, unless an earlier attempt has. The answer is stored before it is given back. */
  askOnce: <Answer extends object>(ask: (assistant: Assistant) => Promise<Answer>) => Promise<Answer>;
}

export interface StepFailure {
  message: string;
  /** Names a spending limit, which every later step would meet too. */
  code?: string;
}

/** Steps that are stored in the database, which also knows their order. A worker does each under a lease. */
export interface Workflow<Claim extends StepClaim> {
  /** For the log. */
  name: string;
  /** A step may run again after a crash, so its writes must be safe to repeat. A Refusal is its failure. */
  steps: Record<Claim["step"], (context: StepContext<Claim>) => Promise<void>>;
  /** The steps after which the queue has new jobs. */
  stepsThatQueue: Array<Claim["step"]>;
  /** The id of the stored workflow that this step is a part of. */
  idOf: (claim: Claim) => string;
  /** Leases the steps that are ready, and those whose worker has died. */
  claimDue: (runtime: Runtime) => Promise<Claim[]>;
  /** Renews a lease, and stores the answer if one is given. False when the step is no longer this worker's. */
  hold: (runtime: Runtime, lease: string, answer?: object) => Promise<boolean>;
  /** Ends a step, and opens those that waited for it. */
  finish: (runtime: Runtime, lease: string, failure?: StepFailure) => Promise<void>;
}

/** What an earlier step made, which its user may have deleted since. */
export function earlier<Made>(made: Made | null, name: string): Made {
  if (made === null) throw new Refusal(404, `${name} not found`);
  return made;
}

/** A conflict means that an earlier attempt created it. */
export async function createOnce(creation: Promise<unknown>): Promise<void> {
  try {
    await creation;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
  }
}
