import type { Mutex } from "../process/mutex.ts";

const LONG_MS = 15;
/** About how soon a function follows one query with its next. */
const FOLLOW_UP_MS = 8;
const LONGEST_WAIT_MS = 60;

/**
 * Someone's page takes several short requests, and each would wait for a whole step of a neighbour's import or run.
 * So a kind of work that was long the last two times holds back, briefly, while short ones keep coming.
 */
export class ShortFirst {
  readonly #longInARow = new Map<string, number>();
  #shortEndedAt = -Infinity;

  constructor(private readonly mutex: Mutex) {}

  async run<T>(work: () => Promise<T>, kind?: string): Promise<T> {
    if (kind === undefined) return this.mutex.run(work);
    if ((this.#longInARow.get(kind) ?? 0) >= 2) await this.#holdBack();
    return this.mutex.run(async () => {
      const startedAt = performance.now();
      try {
        return await work();
      } finally {
        this.#record(kind, startedAt, performance.now());
      }
    });
  }

  async #holdBack(): Promise<void> {
    const until = performance.now() + LONGEST_WAIT_MS;
    const left = (): number => Math.min(until, this.#shortEndedAt + FOLLOW_UP_MS) - performance.now();
    do {
      // A query blocks the event loop, so the requests that came during the last have yet to be read and served.
      await new Promise((resolve) => setTimeout(resolve, Math.max(1, left())));
      await this.mutex.run(() => Promise.resolve());
    } while (left() > 0);
  }

  #record(kind: string, startedAt: number, endedAt: number): void {
    if (endedAt - startedAt > LONG_MS) {
      this.#longInARow.set(kind, (this.#longInARow.get(kind) ?? 0) + 1);
    } else {
      this.#longInARow.delete(kind);
      this.#shortEndedAt = endedAt;
    }
  }
}
