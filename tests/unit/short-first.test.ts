import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ShortFirst } from "../../supabase/local/database/short-first.ts";
import { Mutex } from "../../supabase/local/process/mutex.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The order of the work, when an import under way takes three more steps, and a page makes its requests 3 ms apart. */
async function orderBeside(requests, callerOf = (kind) => kind) {
  const turns = new ShortFirst(new Mutex());
  let order = "";
  const run = (kind, milliseconds) =>
    turns.run(() => wait(milliseconds).then(() => (order += kind)), { kind, caller: callerOf(kind) });
  void run("L", 40);
  void run("L", 40);
  await vi.runAllTimersAsync();
  order = "";
  const importing = async () => {
    for (let step = 0; step < 3; step++) await run("L", 40);
  };
  const page = async () => {
    for (let request = 0; request < requests; request++) await wait(3).then(() => run("s", 2));
  };
  const both = Promise.all([importing(), page()]);
  await vi.runAllTimersAsync();
  await both;
  return order;
}

test("a page's requests wait for one step of an import, not for one each", async () => {
  expect(await orderBeside(3)).toBe("LsssLL");
});

test("short requests that never let up do not stop long work", async () => {
  expect(await orderBeside(100)).toMatch(/^Ls{5,15}Ls{5,15}Ls+$/);
});

test("nobody is held back for their own requests", async () => {
  expect(await orderBeside(3, () => "one user")).toBe("LsLsLs");
});

test("the worker waits for the query that follows a sign-in check, even a late one", async () => {
  const turns = new ShortFirst(new Mutex());
  const order = [];
  const run = (name, caller) =>
    turns.run(() => wait(2).then(() => order.push(name)), { kind: `/rest/v1/rpc/${name}`, caller });
  const all = run("current_account", "user").then(() =>
    Promise.all([run("worker_batch", "server"), wait(30).then(() => run("list_tasks", "user"))]),
  );
  await vi.runAllTimersAsync();
  await all;
  expect(order).toEqual(["current_account", "list_tasks", "worker_batch"]);
});
