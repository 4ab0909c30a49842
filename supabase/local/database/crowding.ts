const WINDOW_MS = 1000;
/** A page that watches a run asks less often than this. */
const REQUESTS = 8;

/** Tells whether people are using the stack just now, so that the worker can make room for them. */
export class Crowding {
  #latest: number[] = [];

  noteUser(): void {
    this.#latest = [...this.#latest.slice(1 - REQUESTS), performance.now()];
  }

  get isCrowded(): boolean {
    return (this.#latest.at(-REQUESTS) ?? -Infinity) > performance.now() - WINDOW_MS;
  }
}
