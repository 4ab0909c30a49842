import type { Job } from "./batch.ts";

/** Sending this many bytes of files takes about as much CPU as a call of text. */
const FILE_BYTES_A_CALL = 100_000;
/** So does making this many checks. */
const CHECKS_A_CALL = 2;

function effortOf({ file_load, checks }: Job): number {
  return 1 + Math.floor(checks.length / CHECKS_A_CALL) + Math.floor(file_load / FILE_BYTES_A_CALL);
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
    return this.#left;
  }

  renew(): void {
    this.#left = this.callsARequest - this.#unfinished;
  }

  take(job: Job): void {
    this.#left -= effortOf(job);
    this.#unfinished += effortOf(job);
  }

  /** `spent` is less than the job's effort when it was not done. */
  finish(job: Job, spent = effortOf(job)): void {
    this.#left += effortOf(job) - spent;
    this.#unfinished -= effortOf(job);
  }
}
