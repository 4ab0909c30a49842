import { CodeProcess, type Launch } from "./code-process.ts";
import type { Callee, CodeAnswer } from "./messages.ts";

/** Importing a large library may take longer than a call is allowed to. */
const LEAST_LOADING_SECONDS = 60;

interface Worker {
  process: CodeProcess;
  loaded: Set<string>;
}

/** Processes stay alive between rows, and another is started only when all are busy. */
export class ProcessPool {
  readonly #all = new Set<CodeProcess>();
  #idle: Worker[] = [];

  constructor(
    private readonly launch: Launch,
    private readonly seconds: number,
  ) {}

  /** Throws when the function cannot be loaded. */
  async load(callee: Callee): Promise<void> {
    await this.#with(callee, () => Promise.resolve());
  }

  /** The latency leaves out starting and loading. */
  call(callee: Callee, args: unknown[]): Promise<CodeAnswer & { latencyMs: number }> {
    return this.#with(callee, async (process) => {
      const startedAt = performance.now();
      return {
        ...(await process.ask({ callee, args }, this.seconds)),
        latencyMs: performance.now() - startedAt,
      };
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((process) => process.close()));
  }

  async #with<Result>(callee: Callee, work: (process: CodeProcess) => Promise<Result>): Promise<Result> {
    this.#idle = this.#idle.filter(({ process }) => process.isAlive);
    const worker = this.#idle.pop() ?? { process: new CodeProcess(this.launch), loaded: new Set<string>() };
    this.#all.add(worker.process);
    try {
      const key = JSON.stringify(callee);
      if (!worker.loaded.has(key)) {
        const answer = await worker.process.ask({ callee }, Math.max(this.seconds, LEAST_LOADING_SECONDS));
        if ("thrown" in answer) throw new Error(answer.thrown);
        worker.loaded.add(key);
      }
      return await work(worker.process);
    } finally {
      if (worker.process.isAlive) this.#idle.push(worker);
      else this.#all.delete(worker.process);
    }
  }
}
