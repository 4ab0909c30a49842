import type { Mutex } from "../process/mutex.ts";
import type { Turn } from "./database.ts";

const LONG_MS = 15;
/** About how soon a function follows one query with its next. */
const FOLLOW_UP_MS = 8;
/** Another query is sure to follow this one, though late when the functions are busy with a run. */
const OPENING = { kind: "/rest/v1/rpc/current_account", followUpMs: 50 };
const LONGEST_WAIT_MS = 60;
/** Nobody waits for these, so they hold back from the first. */
const BACKGROUND = /(worker_batch|summary_part|maintenance)$/;

/**
 * Someone's page takes several short requests, and each would wait for a whole step of a neighbour's import or run.
 * So a kind of work that was long the last two times holds back, briefly, while other callers' short ones keep coming.
 */
export class ShortFirst {
  readonly #longInARow = new Map<string, number>();
  #recentShort: Array<{ caller: Turn["caller"]; until: number }> = [];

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
      const others = this.#recentShort.filter((short) => short.caller !== caller);
      return Math.min(until, Math.max(0, ...others.map((short) => short.until))) - performance.now();
    };
    do {
      // A query blocks the event loop, so the requests that came during the last have yet to be read and served.
      await new Promise((resolve) => setTimeout(resolve, Math.max(1, Math.min(FOLLOW_UP_MS, left()))));
      await this.mutex.run(() => Promise.resolve());
    } while (left() > 0);
  }

  #record({ kind, caller }: Turn, startedAt: number, endedAt: number): void {
    const isLong = endedAt - startedAt > LONG_MS;
    if (isLong) this.#longInARow.set(kind, (this.#longInARow.get(kind) ?? 0) + 1);
    else this.#longInARow.delete(kind);
    this.#recentShort = this.#recentShort.filter((short) => short.caller !== caller && short.until > endedAt);
    if (kind === OPENING.kind) this.#recentShort.push({ caller, until: endedAt + OPENING.followUpMs });
    else if (!isLong) this.#recentShort.push({ caller, until: endedAt + FOLLOW_UP_MS });
  }
}
