import { setTimeout as sleep } from "node:timers/promises";
import { logError } from "../_shared/log.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Settings } from "../_shared/settings.ts";
import { exchangeBatch } from "./batch.ts";
import type { CallBudget } from "./call-budget.ts";
import { completeRuns } from "./complete-runs.ts";
import { performJob } from "./perform-job.ts";
import { Pool } from "./pool.ts";
import { takeLooks } from "./stop-early.ts";

const TICK_MS = 250;
const GATHER_MS = 25;
/** The most jobs that a batch hands in, and claims. On PGlite everyone waits for each batch. */
const BATCH_JOBS = { calm: 192, crowded: 32 };
/** `renew_and_recover_leases` may leave a lease this share of its time. */
const SURE_SHARE = 0.9;
/** The share of the spare time in which calls may start; the rest is for the last hand-in. */
const STARTING_SHARE = 0.85;

/** The last moment at which a whole call still fits in an invocation that begins now. */
export function lastStart({ ASSAY_WORKER_SECONDS, ASSAY_CALL_TIMEOUT_SECONDS }: Settings): number {
  return Date.now() + (ASSAY_WORKER_SECONDS - ASSAY_CALL_TIMEOUT_SECONDS) * 1000 * STARTING_SHARE;
}

/** As of the last batch, which may have been an earlier shift's. */
let isCrowded = false;

/** One invocation's work: it takes jobs while a whole call still fits in its time, then finishes what it holds. */
export class Shift {
  readonly #workerId = crypto.randomUUID();
  readonly #pool: Pool;
  readonly #takesUntil: number;
  #nudged = false;
  #ended = false;
  #hadFastJobs = false;
  #running: string[] = [];
  #endRest: (() => void) | undefined;

  constructor(
    private readonly runtime: Runtime,
    takesUntil: number,
    private readonly calls: CallBudget,
    private readonly onRunStopped: () => void,
  ) {
    this.#takesUntil = takesUntil;
    this.#pool = new Pool(
      async (job, batch) => {
        const outcome = await performJob(runtime, job, batch);
        // A returned job's files were never read.
        this.calls.finish(job, outcome.kind === "returned" ? 1 : undefined);
        return outcome;
      },
      () => {
        if (this.#pool.isRunningLow) this.#endRest?.();
      },
      (job) => this.calls.finish(job, 0),
    );
  }

  get takesWork(): boolean {
    return (
      !this.#ended && this.calls.left > 0 && Date.now() < this.#takesUntil && !this.runtime.stopping.aborted
    );
  }

  get #makesRoom(): boolean {
    return isCrowded && !this.runtime.stopping.aborted;
  }

  /** There may be new work: look again before resting or ending. */
  nudge(): void {
    this.#nudged = true;
    this.#endRest?.();
  }

  async work(): Promise<void> {
    const leaseMs = this.runtime.settings.ASSAY_LEASE_SECONDS * 1000;
    const stop = (): void => {
      this.#pool.giveBack(() => true);
      this.nudge();
    };
    this.runtime.stopping.addEventListener("abort", stop);
    let reachedAt = Date.now();
    while (!this.#ended) {
      try {
        const sentAt = Date.now();
        const hasRuns = await this.#exchange(leaseMs);
        reachedAt = Date.now();
        // Where the provider is no brake, others get the database for half the time.
        if (this.#makesRoom && this.#hadFastJobs) await sleep(Math.min(TICK_MS, reachedAt - sentAt));
        this.#ended = this.#pool.isEmpty && !(this.takesWork && (hasRuns || this.#nudged));
        if (!this.#ended && !this.#nudged && !this.#pool.isRunningLow) await this.#rest(TICK_MS);
        await this.#gather();
      } catch (error) {
        logError("worker_batch_failed", error);
        // By now the leases have expired, and the next invocation recovers their jobs.
        this.#ended = this.#pool.isEmpty || Date.now() - reachedAt > 2 * leaseMs;
        if (!this.#ended) await sleep(1000);
      }
    }
    // Only a shift that lost the database still holds any.
    this.#pool.giveBack(() => true);
    this.runtime.stopping.removeEventListener("abort", stop);
  }

  /** Tells whether any run is still going. */
  async #exchange(leaseMs: number): Promise<boolean> {
    this.#nudged = false;
    const sentAt = Date.now();
    if (sentAt >= this.#takesUntil || this.runtime.stopping.aborted) this.#pool.giveBack(() => true);
    const slow = this.#pool.trimSlowLanes();
    const most = BATCH_JOBS[this.#makesRoom ? "crowded" : "calm"];
    const outcomes = this.#pool.takeOutcomes(this.runtime.stopping.aborted ? Infinity : most);
    const fast = this.#pool.fastLanes;
    const take = this.takesWork ? Math.min(most, this.calls.left) : 0;
    try {
      const batch = await exchangeBatch(this.runtime, {
        workerId: this.#workerId,
        outcomes,
        held: this.#pool.held,
        take,
        slow,
        fast,
      });
      isCrowded = batch.is_crowded;
      this.#hadFastJobs = batch.jobs.some(({ connection }) => fast.includes(connection));
      // There may be more to claim or to hand in than one batch takes.
      if (batch.jobs.length === most || outcomes.length === most) this.#nudged = true;
      batch.jobs = this.calls.take(batch.jobs);
      const startsUntil = this.runtime.stopping.aborted
        ? 0
        : Math.min(sentAt + SURE_SHARE * leaseMs, this.#takesUntil);
      this.#pool.accept(batch, startsUntil);
      completeRuns(this.runtime, batch);
      if (await takeLooks(this.runtime, batch)) this.#nudged = true;
      if (this.#running.some((id) => !batch.running_runs.includes(id))) this.onRunStopped();
      this.#running = batch.running_runs;
      return batch.running_runs.length > 0;
    } catch (error) {
      this.#pool.keepOutcomes(outcomes);
      throw error;
    }
  }

  /** Calls that began together tend to end together, and can share a batch. */
  async #gather(): Promise<void> {
    const until = performance.now() + GATHER_MS;
    while (!this.#nudged && this.#pool.isRunningLow && this.#pool.isTrailingOff && performance.now() < until)
      await this.#rest(until - performance.now());
  }

  async #rest(milliseconds: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resolve) => {
      this.#endRest = resolve;
      timer = setTimeout(resolve, milliseconds);
    });
    clearTimeout(timer);
  }
}
