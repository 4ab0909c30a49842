const CALM_MS = 1000;
const REFUSALS_BEFORE_REST = 4;
const MAX_REST_MS = 60_000;

/** Halves a connection's concurrency when the provider answers 429, and lets each success raise it again. */
export class Throttle {
  #limit = Infinity;
  #loweredAt = -Infinity;
  #refusalsInARow = 0;
  #restsUntil = 0;

  /** How many of these slots may be in use now. */
  allowed(slots: number, now: number): number {
    return now < this.#restsUntil ? 0 : Math.min(slots, Math.floor(this.#limit));
  }

  succeeded(): void {
    this.#refusalsInARow = 0;
    this.#limit += 0.5;
  }

  refused(running: number, waitMs: number, now: number): void {
    // The calls that were already in flight fail together; that is one signal, not many.
    if (now - this.#loweredAt >= CALM_MS) {
      this.#limit = Math.max(1, Math.min(this.#limit, running) / 2);
      this.#loweredAt = now;
    }
    this.#refusalsInARow += 1;
    if (this.#refusalsInARow >= REFUSALS_BEFORE_REST) this.#restsUntil = now + Math.min(waitMs, MAX_REST_MS);
  }
}
