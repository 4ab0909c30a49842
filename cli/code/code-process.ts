import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { stringifyJson, tryParseJson } from "../../supabase/functions/_shared/domain/exact-json.ts";
import { ANSWERS_FD, type CodeAnswer, type CodeRequest, REQUESTS_FD } from "./messages.ts";

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Is given each line that the code prints. */
  log: (line: string) => void;
}

const TIME_TO_TIDY_UP_MS = 1000;
const HAS_GROUPS = process.platform !== "win32";

/** One process of the user's code, which takes one call at a time. So a crash or a time-out costs one row. */
export class CodeProcess {
  readonly #child: ChildProcess;
  readonly #requests: Writable;
  readonly #ended: Promise<string>;
  #onAnswer: (answer: CodeAnswer) => void = () => undefined;
  #onEnd: (cause: string) => void = () => undefined;
  isAlive = true;

  constructor({ command, args, cwd, env, log }: Launch) {
    // A group of its own, so that whatever it starts ends with it.
    const child = spawn(command, args, {
      cwd,
      env,
      detached: HAS_GROUPS,
      stdio: ["ignore", "pipe", "pipe", "pipe", "pipe"],
    });
    this.#child = child;
    this.#requests = (child.stdio[REQUESTS_FD] as Writable).on("error", () => undefined);
    const linesOf = (fd: number): ReturnType<typeof createInterface> =>
      createInterface({ input: child.stdio[fd] as Readable }).on("error", () => undefined);
    for (const fd of [1, 2]) linesOf(fd).on("line", log);
    linesOf(ANSWERS_FD).on("line", (line) => {
      // A process that is killed may leave half a line, and then its end is the answer.
      const answer = tryParseJson(line);
      if (answer) this.#onAnswer(answer);
    });
    this.#ended = new Promise<string>((resolve) => {
      child.on("error", (error) => resolve(`${command} could not be started: ${error.message}.`));
      child.on("exit", (code, signal) =>
        resolve(`Its process ended ${signal ? `on ${signal}` : `with code ${String(code)}`}.`),
      );
    }).then((cause) => {
      this.#kill();
      this.#onEnd(cause);
      return cause;
    });
  }

  /** Rejects when the process dies or runs out of time. What the function throws is an answer. */
  async ask(request: CodeRequest, seconds: number): Promise<CodeAnswer> {
    if (!this.isAlive) throw new Error(await this.#ended);
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        this.#onAnswer = resolve;
        this.#onEnd = (cause) => reject(new Error(cause));
        timer = setTimeout(() => {
          this.#kill();
          reject(new Error(`It timed out after ${seconds} s.`));
        }, seconds * 1000);
        this.#requests.write(`${stringifyJson(request)}\n`);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    this.#requests.end();
    const timer = setTimeout(() => this.#kill(), TIME_TO_TIDY_UP_MS);
    await this.#ended;
    clearTimeout(timer);
  }

  #kill(): void {
    const { pid } = this.#child;
    try {
      if (this.isAlive && pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
    } catch {
      // Nothing of it is left.
    }
    this.isAlive = false;
  }
}
