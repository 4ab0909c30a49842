import { setTimeout as sleep } from "node:timers/promises";

/** The requests and background work that a stop waits for. */
export class PendingWork {
  readonly #pending = new Set<Promise<unknown>>();

  add(work: Promise<unknown>): void {
    const ended = work
      .catch((error: unknown) => console.error("Background work failed:", error))
      .finally(() => this.#pending.delete(ended));
    this.#pending.add(ended);
  }

  async finish(withinMs: number): Promise<void> {
    await Promise.race([sleep(withinMs), this.#allEnded()]);
  }

  async #allEnded(): Promise<void> {
    // What ends may have started more, such as the scoring of a call.
    while (this.#pending.size > 0) await Promise.all(this.#pending);
  }
}
