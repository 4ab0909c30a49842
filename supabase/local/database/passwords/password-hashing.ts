import bcrypt from "bcryptjs";
import type { Database } from "../database.ts";
import type { HashAnswer, HashRequest } from "./password-thread.ts";

/**
 * A password hash takes about a tenth of a second, during which Lite would hold both the event loop and the
 * database. This replaces the two functions that it calls with ones that hold neither.
 */
export function hashPasswordsOnThread(database: Database): void {
  let thread: Worker | undefined;
  // The thread answers in the order in which it is asked.
  const waiting: Array<(answer: HashAnswer) => void> = [];

  async function ask(request: HashRequest): Promise<string | boolean> {
    // Only now, since `assay eval` has no passwords, and would wait for it to start.
    thread ??= new Worker(new URL("./password-thread.js", import.meta.url), { type: "module" });
    thread.onmessage = (event: MessageEvent<HashAnswer>) => waiting.shift()?.(event.data);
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
