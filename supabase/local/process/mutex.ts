/** A first-come, first-served lock. */
export class Mutex {
  #held = false;
  readonly #waiting: Array<() => void> = [];

  async run<T>(work: () => Promise<T>): Promise<T> {
    await this.#acquire();
    try {
      return await work();
    } finally {
      this.#release();
    }
  }

  /** For the holder only: gives the lock up until `pending` settles, then queues for it again. */
  async releaseDuring<T>(pending: Promise<T>): Promise<T> {
    this.#release();
    try {
      return await pending;
    } finally {
      await this.#acquire();
    }
  }

  async #acquire(): Promise<void> {
    if (this.#held) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.#held = true;
  }

  #release(): void {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#held = false;
  }
}
