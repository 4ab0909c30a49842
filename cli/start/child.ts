import { createInterface } from "node:readline";
import { ANSWER_PREFIX, type Answer } from "../../supabase/local/process/messages.ts";
import { type DenoProcess, spawnDeno } from "./deno.ts";

const STOP_TIMEOUT_MS = 15_000;

/** One Deno process of the local stack. */
export class Child {
  readonly #process: DenoProcess;
  readonly #ended: Promise<string>;
  /** It answers in the order of the questions. */
  readonly #askers: Array<(json: string) => void> = [];

  constructor(
    private readonly name: string,
    isBrief = false,
  ) {
    this.#process = spawnDeno(name, isBrief);
    this.#ended = new Promise((resolve) => {
      this.#process.on("error", (error) => resolve(error.message));
      this.#process.on("close", (code, signal) =>
        resolve(signal ? `killed by ${signal}` : `exit code ${String(code)}`),
      );
    });
    // Writing to a dead child fails, and its end is reported above.
    this.#process.stdin.on("error", () => undefined);
    createInterface({ input: this.#process.stdout }).on("line", (line) => {
      if (line.startsWith(ANSWER_PREFIX)) this.#askers.shift()?.(line.slice(ANSWER_PREFIX.length));
      else console.log(line);
    });
  }

  async ask<Value>(message: object): Promise<Value> {
    const answered = new Promise<string>((resolve) => this.#askers.push(resolve));
    this.#process.stdin.write(`${JSON.stringify(message)}\n`);
    const answer = JSON.parse(await Promise.race([answered, this.failure()])) as Answer<Value>;
    if ("failure" in answer) throw new Error(answer.failure);
    return answer.value;
  }

  async failure(): Promise<never> {
    throw new Error(`The ${this.name} process stopped unexpectedly (${await this.#ended}).`);
  }

  async stop(): Promise<void> {
    this.#process.stdin.end();
    const timer = setTimeout(() => this.#process.kill("SIGKILL"), STOP_TIMEOUT_MS);
    await this.#ended;
    clearTimeout(timer);
  }
}
