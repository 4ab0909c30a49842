interface Window {
  count: number;
  endsAt: number;
}

/** Counts attempts by key, each key in a window that opens with its first attempt. */
export class AttemptCounter {
  readonly #windows = new Map<string, Window>();

  constructor(
    private readonly limit: number,
    private readonly windowMs: number,
  ) {}

  /** Counts an attempt and returns 0, or returns the milliseconds until the key may try again. */
  take(key: string, now: number): number {
    this.#dropEnded(now);
    const window = this.#windows.get(key) ?? { count: 0, endsAt: now + this.windowMs };
    if (window.count >= this.limit) return window.endsAt - now;
    window.count += 1;
    this.#windows.set(key, window);
    return 0;
  }

  giveBack(key: string): void {
    const window = this.#windows.get(key);
    if (window && window.count > 0) window.count -= 1;
  }

  forget(key: string): void {
    this.#windows.delete(key);
  }

  #dropEnded(now: number): void {
    // A map keeps the order of insertion, which is the order in which windows end.
    for (const [key, window] of this.#windows) {
      if (window.endsAt > now) return;
      this.#windows.delete(key);
    }
  }
}
