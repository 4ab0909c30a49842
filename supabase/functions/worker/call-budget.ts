import type { Job } from "./batch.ts";

/** Sending this many bytes of files takes about as much CPU as a call of text. */
const FILE_BYTES_A_CALL = 100_000;
/** So does making this many checks. */
const CHECKS_A_CALL = 4;

function effortOf({ file_load, checks }: Job): number {
  return 1 + checks.length / CHECKS_A_CALL + Math.floor(file_load / FILE_BYTES_A_CALL);
}

/**
 * The calls that an isolate may still take on, whichever of its shifts does. A hosted isolate gets a request only while
 * half its CPU is left, so each request renews this. Without that, one that is under the half would idle until it is retired.
 */
export class CallBudget {
  #left = 0;
  #unfinished = 0;

  constructor(private readonly callsARequest: number) {}

  get left(): number {
    return Math.floor(this.#left);
  }

  renew(): void {
    this.#left = this.callsARequest - this.#unfinished;
  }

  /** A claim is sized by its calls alone, so checks that do not fit are left to the queue. */
  take(claimed: Job[]): Job[] {
    const before = this.#left;
    for (const job of claimed) this.#left -= effortOf({ ...job, checks: [] });
    const jobs = claimed.map((job) => {
      const extra = job.checks.length / CHECKS_A_CALL;
      if (extra > this.#left) return { ...job, checks: [] };
      this.#left -= extra;
      return job;
    });
    this.#unfinished += before - this.#left;
    return jobs;
  }

  /** `spent` is less than the job's effort when it was not done. */
  finish(job: Job, spent = effortOf(job)): void {
    this.#left += effortOf(job) - spent;
    this.#unfinished -= effortOf(job);
  }
}
