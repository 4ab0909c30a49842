import { z } from "zod";
import { coalesce } from "../../db/coalesce.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import type { Charge } from "../../llm/call-model.ts";
import type { Runtime } from "../../runtime.ts";
import { leaseSeconds, reservationSchema } from "../calls/single-call.ts";

/** A user who is already identified, or a token for the database to admit. */
export type CallerArguments = { p_user: string } | { p_hash: string; p_rate: number; p_path: string };

interface Wanted {
  /** Calls that agree in this begin together. */
  shared: CallerArguments & { p_kind: string; p_id: string; p_version?: number; p_output_bound?: number };
  subject: string;
  extraBytes: number;
  /** A group gets all its reservations or none, so one that had to wait asks by itself. */
  isAlone: boolean;
}

const shareSchema = z.object({
  user_id: z.string(),
  workspace_id: z.string(),
  task_id: z.string().nullable(),
  version: z.number(),
  prompt: z.unknown(),
  input_bound: z.number(),
  places: z.array(z.number()),
  experiment_id: z.string().nullable(),
  monitor: z.object({ sample_rate: z.number(), kpis: z.unknown() }).nullable(),
  reservation: reservationSchema.extend({ lease_ids: z.array(z.string()) }).nullable(),
});
export type Admission = z.infer<typeof shareSchema>;

export interface CallLedger {
  begin: (wanted: Wanted) => Promise<Admission>;
  /** Gives the cost. `call` is its record. */
  end: (charge: Charge, call?: object) => Promise<number | null>;
  storeScores: (scored: object) => Promise<void>;
}

/** Larger records go by themselves, so that no request grows too big. */
const SHARED_BYTES = 30_000;

function createLedger(runtime: Runtime): CallLedger {
  const { service } = runtime;
  const begin = coalesce(async (calls: Wanted[]) => {
    const [first] = calls;
    if (!first) return [];
    const answer = await service.rpc("begin_prompt_calls", {
      ...first.shared,
      p_subjects: calls.map(({ subject }) => subject),
      p_extra_bytes: Math.max(...calls.map(({ extraBytes }) => extraBytes)),
      p_seconds: leaseSeconds(runtime),
    });
    const admissions: Admission[] = [];
    for (const share of shareSchema.array().parse(unwrap(answer))) {
      const { reservation } = share;
      for (const [index, place] of share.places.entries())
        admissions[place] = {
          ...share,
          reservation: reservation && { ...reservation, lease_id: reservation.lease_ids[index] ?? "" },
        };
    }
    return admissions;
  });
  const end = coalesce(async (ends: Array<Charge & { call?: object }>) => {
    const costs = z
      .record(z.string(), z.number().nullable())
      .parse(unwrap(await service.rpc("end_prompt_calls", { p_ends: asJson(ends) })));
    return ends.map(({ lease_id }) => costs[lease_id] ?? null);
  });
  const store = coalesce(async (scored: object[]) => {
    unwrap(await service.rpc("store_call_scores", { p_scored: asJson(scored) }));
    return scored.map(() => undefined);
  });
  return {
    // Sizes within a factor of two, since all are reserved for as the largest.
    begin: (wanted) =>
      begin(
        JSON.stringify([
          wanted.shared,
          Math.ceil(Math.log2(wanted.extraBytes)),
          wanted.isAlone && crypto.randomUUID(),
        ]),
        wanted,
      ),
    end: (charge, call) =>
      end(JSON.stringify(call ?? {}).length > SHARED_BYTES ? charge.lease_id : "", { ...charge, call }),
    storeScores: (scored) => store("", scored),
  };
}

const ledgers = new WeakMap<Runtime, CallLedger>();

/** The database's side of saved prompts' calls. Under load, many share each request. */
export function callLedger(runtime: Runtime): CallLedger {
  const ledger = ledgers.get(runtime) ?? createLedger(runtime);
  ledgers.set(runtime, ledger);
  return ledger;
}
