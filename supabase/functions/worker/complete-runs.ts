import { z } from "zod";
import { asJson } from "../_shared/db/json.ts";
import { unwrap } from "../_shared/db/unwrap.ts";
import { logError } from "../_shared/log.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Batch } from "./batch.ts";

const underWay = new Set<string>();

const ADDED_UP = ["n", "sum", "squares", "wins", "losses"] as const;

const pairSchema = z.looseObject({
  n: z.number(),
  sum: z.number(),
  squares: z.number(),
  wins: z.number(),
  losses: z.number(),
});
const partSchema = z.object({
  version: z.string(),
  is_last: z.boolean(),
  configs: z.array(z.unknown()).default([]),
  /** Each range of rows lists every pair, in the same order. */
  pairs: z.array(pairSchema).default([]),
});

/** Gives up on a run that changes meanwhile, since the parts would not fit together. */
async function sumAndComplete({ service }: Runtime, p_run: string): Promise<void> {
  const sums: Pick<z.infer<typeof partSchema>, "configs" | "pairs"> = { configs: [], pairs: [] };
  let p_version: string | undefined;
  for (let p_part = 0; ; p_part++) {
    const part = partSchema.nullable().parse(unwrap(await service.rpc("summary_part", { p_run, p_part })));
    p_version ??= part?.version;
    if (!part || part.version !== p_version) return;
    sums.configs.push(...part.configs);
    for (const [index, pair] of part.pairs.entries()) {
      for (const key of ADDED_UP) pair[key] += sums.pairs[index]?.[key] ?? 0;
      sums.pairs[index] = pair;
    }
    if (part.is_last) break;
  }
  unwrap(await service.rpc("complete_run", { p_run, p_sums: asJson(sums), p_version }));
}

async function complete(runtime: Runtime, runId: string): Promise<void> {
  underWay.add(runId);
  try {
    await sumAndComplete(runtime, runId);
  } catch (error) {
    logError("complete_run_failed", error, { run_id: runId });
  } finally {
    underWay.delete(runId);
  }
}

/** In the background, so that other runs' calls go on meanwhile. One that fails comes again with a later batch. */
export function completeRuns(runtime: Runtime, { to_complete }: Batch): void {
  for (const runId of to_complete) if (!underWay.has(runId)) runtime.waitUntil(complete(runtime, runId));
}
