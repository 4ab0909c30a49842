import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type CodeBatch,
  codeBatchSchema,
  type CodeJob,
  type CodeOutcome,
  MOST_CODE_JOBS,
} from "../../supabase/functions/_shared/contract/runs/code-jobs.ts";
import type { Client } from "../eval/client.ts";

/** A token may make 20 requests a second, and the command also asks for the progress. */
const SHORTEST_PAUSE_MS = 100;
const WAITING_FOR_WORK_MS = 250;
const HAND_IN_BYTES = 4_000_000;

/** Does for a run's own code what the worker does for its model calls: claims jobs, renews them, and hands them in. */
export class Runner {
  readonly #id = randomUUID();
  readonly #running = new Set<CodeJob>();
  #waiting: CodeJob[] = [];
  #outcomes: CodeOutcome[] = [];
  #renewalMs = 0;

  constructor(
    private readonly api: Client,
    private readonly sessionId: string,
    private readonly perform: (job: CodeJob) => Promise<CodeOutcome>,
    private readonly concurrency: number,
  ) {}

  /** The server starts a run with own code only while a runner is attached. */
  async attach(): Promise<void> {
    await this.#exchange(false);
  }

  /** Works until `stop` fires. Then it hands in what has finished, and gives the rest back. */
  async work(stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      await this.#exchange(true);
      const askedAt = performance.now();
      do await sleep(SHORTEST_PAUSE_MS, undefined, { signal: stop }).catch(() => undefined);
      while (!this.#isDue(performance.now() - askedAt, stop));
    }
    this.#waiting = [];
    this.#running.clear();
    await this.#exchange(false).catch(() => undefined);
  }

  #isDue(sinceMs: number, stop: AbortSignal): boolean {
    const isLow = this.#waiting.length < this.concurrency;
    const isIdling = this.#running.size < this.concurrency && sinceMs >= WAITING_FOR_WORK_MS;
    return stop.aborted || (isLow && this.#outcomes.length > 0) || isIdling || sinceMs >= this.#renewalMs;
  }

  /** Safe to repeat when its answer is lost: an outcome counts once, and a claim that never arrived is undone. */
  async #exchange(takesWork: boolean): Promise<void> {
    let bytes = 0;
    const tooMany = this.#outcomes.findIndex(
      (outcome) => (bytes += Buffer.byteLength(JSON.stringify(outcome))) > HAND_IN_BYTES,
    );
    const outcomes = this.#outcomes.splice(
      0,
      Math.min(MOST_CODE_JOBS, tooMany === -1 ? Infinity : Math.max(1, tooMany)),
    );
    const held = [...this.#waiting, ...this.#running, ...this.#outcomes].map(({ id }) => id);
    // Quick code gets ever larger batches, and slow code holds little that another runner could be doing.
    const wanted = Math.min(MOST_CODE_JOBS, 3 * this.concurrency + 4 * outcomes.length);
    const request = {
      runner: this.#id,
      outcomes,
      held,
      take: takesWork ? Math.max(0, wanted - held.length) : 0,
    };
    this.#accept(
      codeBatchSchema.parse(
        await this.api("POST", `/evaluation-sessions/${this.sessionId}/code-jobs`, request, {
          mayRepeat: true,
        }),
      ),
    );
  }

  #accept({ running, jobs, lease_seconds }: CodeBatch): void {
    this.#renewalMs = Math.min(1000, (lease_seconds * 1000) / 4);
    this.#waiting = running ? [...this.#waiting, ...jobs] : [];
    this.#fill();
  }

  #fill(): void {
    for (const job of this.#waiting.splice(0, this.concurrency - this.#running.size)) {
      this.#running.add(job);
      void this.perform(job).then((outcome) => {
        if (this.#running.delete(job)) this.#outcomes.push(outcome);
        this.#fill();
      });
    }
  }
}
