import { afterAll, beforeAll, expect, test } from "vitest";
import { AttemptCounter } from "../../supabase/local/gateway/attempt-counter.ts";
import { type Stack, startStack } from "../support/stack.ts";
import { rawRequest } from "./fixtures.ts";

const ATTEMPTS = 3;
let stack: Stack;

beforeAll(async () => {
  stack = await startStack({ env: { ASSAY_AUTH_ATTEMPTS: String(ATTEMPTS) } });
});
afterAll(() => stack.stop());

async function signIn(email: string, password: string): Promise<string> {
  const { error } = await stack.anonymous().auth.signInWithPassword({ email, password });
  return error?.code ?? "signed in";
}

test("guesses at one account are cut off, even all at once, and a colleague is not", async () => {
  const colleague = await stack.signUp();
  const guesses = Array.from({ length: 80 }, (_, n) =>
    signIn(n % 2 ? "Owner@example.test" : "owner@example.test", "guess"),
  );
  const answers = await Promise.all(guesses);

  expect(answers.filter((code) => code === "invalid_credentials")).toHaveLength(ATTEMPTS);
  expect(answers.filter((code) => code === "over_request_rate_limit")).toHaveLength(80 - ATTEMPTS);
  expect(await signIn(colleague.email, colleague.password)).toBe("signed in");
});

test("successful sign-ins are not counted", async () => {
  const { email, password } = await stack.signUp();
  for (let n = 0; n <= ATTEMPTS; n++) expect(await signIn(email, password)).toBe("signed in");
});

test("wrong passwords lock neither Forgot Password nor the password that it sets", async () => {
  const { email, db } = await stack.signUp();
  for (let n = 0; n < ATTEMPTS; n++) await signIn(email, "guess");
  expect(await signIn(email, "guess")).toBe("over_request_rate_limit");
  expect((await stack.anonymous().auth.resetPasswordForEmail(email)).error).toBeNull();

  await db.auth.updateUser({ data: { name: "No new password" } });
  expect(await signIn(email, "guess")).toBe("over_request_rate_limit");
  await db.auth.updateUser({ password: "a new password" });
  expect(await signIn(email, "a new password")).toBe("signed in");
});

test("guesses at a code are cut off", async () => {
  const guess = () =>
    stack.anonymous().auth.verifyOtp({ email: "code@example.test", token: "123456", type: "recovery" });
  for (let n = 0; n < ATTEMPTS; n++) expect((await guess()).error.status).not.toBe(429);
  expect((await guess()).error.message).toMatch(/^Too many attempts\. Try again in \d+ seconds\.$/);
});

test("a roundabout path to the same route is limited too", async () => {
  const body = JSON.stringify({ email: "roundabout@example.test", password: "guess" });
  const statuses = [];
  for (let n = 0; n <= ATTEMPTS; n++) {
    const path = "/rest/v1/../../auth/v1/token?grant_type=password";
    statuses.push((await rawRequest(stack.url, path, { apikey: stack.publishableKey }, body)).status);
  }
  expect(statuses).toEqual([400, 400, 400, 429]);
});

test("an address that tries many accounts is cut off, and its sessions go on", async () => {
  const user = await stack.signUp();
  for (let n = 0; n < ATTEMPTS * 20; n++) await signIn(`person-${n}@example.test`, "guess");

  expect(await signIn("another@example.test", "guess")).toBe("over_request_rate_limit");
  expect((await user.db.auth.refreshSession()).error).toBeNull();
  expect((await user.db.auth.getUser()).data.user.id).toBe(user.id);
});

test("a key may try again when its window ends", () => {
  const counter = new AttemptCounter(2, 1_000);
  const waits = [0, 100, 400, 999, 1_000, 1_001, 1_002].map((now) => counter.take("key", now));
  expect(waits).toEqual([0, 0, 600, 1, 0, 0, 998]);
});
