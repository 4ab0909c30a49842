import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";
import { Child } from "./child.ts";

const WAITS_MS = [0, 500, 1000, 2000, 4000];
/** A process that lived this long was healthy, so its death starts the count afresh. */
const STEADY_MS = 60_000;

/** A process of the stack that is started again when it dies. */
export class KeptChild {
  #child: Child;
  #isReleased = false;

  constructor(
    private readonly name: string,
    private readonly isBrief = false,
  ) {
    this.#child = new Child(name, isBrief);
  }

  ask<Value>(message: object): Promise<Value> {
    return this.#child.ask(message);
  }

  /** `setUp` tells a new process what the old one was told. Rejects with the cause once restarts do not help. */
  async keep(setUp: () => Promise<unknown>): Promise<void> {
    let cause = await this.#child.failure().catch(messageOf);
    for (let tries = 0; this.#isKept(); tries++) {
      const waitMs = WAITS_MS[tries];
      if (waitMs === undefined) throw new Error(`${cause} It was started again ${tries} times in a row.`);
      console.error(`${cause} Starting it again.`);
      await sleep(waitMs);
      if (!this.#isKept()) return;
      const startedAt = Date.now();
      const child = (this.#child = new Child(this.name, this.isBrief));
      cause = await setUp()
        .then(() => child.failure())
        .catch(messageOf);
      await child.stop();
      if (Date.now() - startedAt > STEADY_MS) tries = -1;
    }
  }

  /** From now on, its end is no failure. */
  release(): void {
    this.#isReleased = true;
  }

  #isKept(): boolean {
    return !this.#isReleased;
  }

  stop(): Promise<void> {
    this.release();
    return this.#child.stop();
  }
}
