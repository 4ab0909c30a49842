import { createInterface } from "node:readline";
import process from "node:process";
import { messageOf } from "../../functions/_shared/domain/text.ts";
import { ANSWER_PREFIX, type Answer } from "./messages.ts";

const input = createInterface({ input: process.stdin });
const messages = input[Symbol.asyncIterator]();
const cleanups: Array<() => Promise<void>> = [];
let stopping: Promise<never> | undefined;

// Stdin also closes when the parent is killed outright, so no child outlives it.
input.on("close", () => void stop());
// A terminal and systemd signal every process at once, but the parent must stop them in order.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);

function stop(): Promise<never> {
  stopping ??= (async (): Promise<never> => {
    for (const cleanup of cleanups.reverse()) await cleanup().catch(console.error);
    Deno.exit(0);
  })();
  return stopping;
}

/** Cleanups run last to first when the process stops. */
export function beforeStop(cleanup: () => Promise<void>): void {
  cleanups.push(cleanup);
}

/**
 * Waits for the parent's next message, and answers it with the handler's result or its error's message.
 * The handler names the message's type, one of those in messages.ts.
 */
export async function answerParent<Value>(
  handle: (message: never) => Value | Promise<Value>,
): Promise<Value> {
  const line = await messages.next();
  if (line.done) return stop();
  try {
    const value = await handle(JSON.parse(line.value) as never);
    send({ value });
    return value;
  } catch (error) {
    send({ failure: messageOf(error) });
    return stop();
  }
}

function send(answer: Answer<unknown>): void {
  console.log(ANSWER_PREFIX + JSON.stringify(answer));
}
