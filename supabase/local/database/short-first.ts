import type { Mutex } from "../process/mutex.ts";
import type { Turn } from "./database.ts";

const LONG_MS = 15;
/** About how soon a function follows one query with its next. */
const FOLLOW_UP_MS = 12;
const LONGEST_WAIT_MS = 60;
/** Nobody waits for these, so they hold back from the first. */
const BACKGROUND = /\/rpc\/(worker_batch|summary_part)$/;

/**
 * Someone's page takes several short requests, and each would wait for a whole step of a neighbour's import or run.
 * So a kind of work that was long the last two times holds back, briefly, while other callers' short ones keep coming.
 */
export class ShortFirst {
  readonly #longInARow = new Map<string, number>();
  #recentShort: Array<{ caller: Turn["caller"]; endedAt: number }> = [];

  constructor(private readonly mutex: Mutex) {}

  async run<T>(work: () => Promise<T>, turn?: Turn): Promise<T> {
    if (!turn) return this.mutex.run(work);
    if (BACKGROUND.test(turn.kind) || (this.#longInARow.get(turn.kind) ?? 0) >= 2) await this.#holdBack(turn);
    return this.mutex.run(async () => {
      const startedAt = performance.now();
      try {
        return await work();
      } finally {
        this.#record(turn, startedAt, performance.now());
      }
    });
  }

  async #holdBack({ caller }: Turn): Promise<void> {
    const until = performance.now() + LONGEST_WAIT_MS;
    const left = (): number => {
      const last = this.#recentShort.findLast((short) => short.caller !== caller);
      return last ? Math.min(until, last.endedAt + FOLLOW_UP_MS) - performance.now() : 0;
    };
    do {
      // A query blocks the event loop, so the requests that came during the last have yet to be read and served.
      await new Promise((resolve) => setTimeout(resolve, Math.max(1, left())));
      await this.mutex.run(() => Promise.resolve());
    } while (left() > 0);
  }

  #record({ kind, caller }: Turn, startedAt: number, endedAt: number): void {
    if (endedAt - startedAt > LONG_MS) {
      this.#longInARow.set(kind, (this.#longInARow.get(kind) ?? 0) + 1);
    } else {
      this.#longInARow.delete(kind);
      const recent = this.#recentShort.filter((short) => short.endedAt > endedAt - FOLLOW_UP_MS);
      this.#recentShort = [...recent, { caller, endedAt }];
    }
  }
}
