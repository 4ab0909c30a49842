import bcrypt from "bcryptjs";
import type { Database } from "../database.ts";
import type { HashAnswer, HashRequest } from "./password-thread.ts";

/**
 * A password hash takes about a tenth of a second, during which Lite would hold both the event loop and the
 * database. This replaces the two functions that it calls with ones that hold neither.
 */
export function hashPasswordsOnThread(database: Database): void {
  const thread = new Worker(new URL("./password-thread.js", import.meta.url), { type: "module" });
  // The thread answers in the order in which it is asked.
  const waiting: Array<(answer: HashAnswer) => void> = [];
  thread.onmessage = (event: MessageEvent<HashAnswer>) => waiting.shift()?.(event.data);

  async function ask(request: HashRequest): Promise<string | boolean> {
    thread.postMessage(request);
    const answer = await database.standAside(new Promise<HashAnswer>((resolve) => waiting.push(resolve)));
    if ("failure" in answer) throw new Error(answer.failure);
    return answer.value;
  }

  Object.assign(bcrypt, {
    hash: (password: string, rounds: number) => ask({ password, rounds }),
    compare: (password: string, hash: string) => ask({ password, hash }),
  });
}
