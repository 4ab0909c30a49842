import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { type Mailbox, startMailbox } from "../support/mailbox.ts";
import { type Stack, startStack, type User } from "../support/stack.ts";
import { apiCaller } from "../support/user.ts";

const PASSWORD = "a long enough password";
const newAddress = () => `user-${randomUUID()}@example.test`;

let stack: Stack;
let mailbox: Mailbox;
let user: User;
const posts: Array<Record<string, string>> = [];
const webhook = createServer(async (request, response) => {
  posts.push(Object.fromEntries(new URLSearchParams(await text(request))));
  response.writeHead(302, { Location: "/done" }).end();
});

beforeAll(async () => {
  mailbox = await startMailbox();
  await new Promise((resolve) => webhook.listen(0, "127.0.0.1", resolve));
  const ASSAY_SIGNUP_WEBHOOK_URL = `http://127.0.0.1:${webhook.address().port}/sheet`;
  stack = await startStack({ env: { ...mailbox.env, ASSAY_SIGNUP_WEBHOOK_URL } });
  user = await stack.signUp();
});
afterEach(async () => {
  mailbox.beforeAccepting = undefined;
  await setInviteOnly(false);
});
afterAll(async () => {
  await stack.stop();
  await mailbox.close();
  webhook.close();
});

const setInviteOnly = (on: boolean) => stack.sql(`update public.platform_settings set invite_only = ${on}`);
const invite = (email: string) => stack.service().auth.admin.inviteUserByEmail(email);
const signUp = (email: string) => stack.anonymous().auth.signUp({ email, password: PASSWORD });
const logIn = (email: string) => stack.anonymous().auth.signInWithPassword({ email, password: PASSWORD });
const accountsOf = (email: string) => stack.sql("select id from auth.users where email = $1", [email]);
const tokenFor = (email: string) => new URL(mailbox.linkFor(email)).searchParams.get("token");
const accept = (token_hash: string) => stack.anonymous().auth.verifyOtp({ token_hash, type: "invite" });

test("an invitation's newest link works once, and a confirmed address cannot be invited", async () => {
  const email = newAddress();
  const { data } = await invite(email.toUpperCase());
  const earlier = tokenFor(email);
  expect((await invite(email)).data.user.id).toBe(data.user.id);
  const link = `${stack.url}/reset-password?token=${tokenFor(email)}&type=invite`;
  expect(mailbox.mailsTo(email)[1]).toMatchObject({
    subject: "You are invited to Assay",
    from: { value: [{ name: "Assay", address: "assay@example.test" }] },
    text: expect.stringContaining(`Choose your password: ${link}\n`),
  });

  expect((await accept(earlier)).error.code).toBe("otp_expired");
  expect((await accept(tokenFor(email))).data.user).toMatchObject({ id: data.user.id, email });
  expect((await accept(tokenFor(email))).error.code).toBe("otp_expired");
  expect((await invite(email)).error).toMatchObject({ status: 422, code: "email_exists" });
  expect((await invite("nobody")).error).toMatchObject({ status: 400, code: "validation_failed" });
});

test("an invited address is not given to whoever signs up with it, and its link expires", async () => {
  const email = newAddress();
  await invite(email);
  expect((await signUp(email.toUpperCase())).error.code).toBe("user_already_exists");
  for (const spelling of ["signup/", "%73ignup"]) {
    const body = JSON.stringify({ email, password: PASSWORD });
    const init = { method: "POST", headers: { apikey: stack.publishableKey }, body };
    expect((await fetch(`${stack.url}/auth/v1/${spelling}`, init)).ok).toBe(false);
  }
  await stack.sql(
    "update auth.users set confirmation_sent_at = now() - interval '61 minutes' where email = $1",
    [email],
  );
  expect((await accept(tokenFor(email))).error.code).toBe("otp_expired");
});

const emailOfLink = async (token: string, type: string) =>
  (await apiCaller(stack.url, "none")("POST", "/password-link", { token, type })).body.email;

test("looking at a link spends nothing, and an invitation ends when its guest comes in another way", async () => {
  const email = newAddress();
  await invite(email);
  const invitation = tokenFor(email);
  expect([await emailOfLink(invitation, "invite"), await emailOfLink(invitation, "recovery")]).toEqual([
    email,
    null,
  ]);

  const { auth } = stack.anonymous();
  await auth.resetPasswordForEmail(email);
  expect(await emailOfLink(tokenFor(email), "recovery")).toBe(email);
  expect((await auth.verifyOtp({ token_hash: tokenFor(email), type: "recovery" })).error).toBeNull();
  await auth.updateUser({ password: PASSWORD });

  expect([await emailOfLink(invitation, "invite"), await emailOfLink(tokenFor(email), "recovery")]).toEqual([
    null,
    null,
  ]);
  const followed = await fetch(`${stack.url}/auth/v1/verify?type=signup&token=${invitation}`, {
    redirect: "manual",
  });
  expect(followed.headers.get("Location")).toContain("otp_expired");
  expect((await accept(invitation)).error.code).toBe("otp_expired");
  expect((await logIn(email)).error).toBeNull();
});

test("after 100 unknown links in an hour, a true one gets the same answer as a false one", async () => {
  const email = newAddress();
  await invite(email);
  const look = async (token) =>
    (await apiCaller(stack.url, "none")("POST", "/password-link", { token, type: "invite" })).status;
  await stack.sql(
    "update platform_settings set link_misses = 99, link_misses_until = now() + interval '1 hour'",
  );
  expect([await look("unknown"), await look("unknown"), await look(tokenFor(email))]).toEqual([
    200, 429, 429,
  ]);
  await stack.sql("update platform_settings set link_misses_until = now()");
  expect(await emailOfLink(tokenFor(email), "invite")).toBe(email);
});

test("a password is held to 72 bytes, at sign-up and later", async () => {
  const { auth } = stack.anonymous();
  const email = newAddress();
  const tooLong = /^A password can be at most 72 bytes long, and this one is 74\. Accented/;
  expect((await auth.signUp({ email, password: "é".repeat(37) })).error.message).toMatch(tooLong);
  expect((await auth.signUp({ email, password: "é".repeat(36) })).error).toBeNull();
  expect((await auth.updateUser({ password: "ü".repeat(37) })).error.message).toMatch(tooLong);
});

test("only the secret key invites and deletes", async () => {
  const [guest, doomed] = [newAddress(), await stack.signUp()];
  for (const { auth } of [stack.anonymous(), doomed.db]) {
    expect((await auth.admin.inviteUserByEmail(guest)).error.status).toBe(403);
    expect((await auth.admin.deleteUser(doomed.id)).error.status).toBe(403);
  }
  expect(mailbox.mailsTo(guest)).toEqual([]);

  const { admin } = stack.service().auth;
  expect((await admin.deleteUser(doomed.id)).error).toBeNull();
  expect((await doomed.db.auth.getUser()).error.code).toBe("user_not_found");
  expect((await admin.deleteUser(doomed.id)).error).toMatchObject({ status: 404, code: "user_not_found" });
});

test("the database answers while a mail server keeps a mail waiting", async () => {
  let seen;
  mailbox.beforeAccepting = async () => {
    seen = (await user.db.from("accounts").select("user_id")).data;
  };
  expect((await stack.anonymous().auth.resetPasswordForEmail(user.email)).error).toBeNull();
  expect(seen).toEqual([{ user_id: user.id }]);
  expect(mailbox.linkFor(user.email)).toBe(`${stack.url}/reset-password?token=${tokenFor(user.email)}`);
  expect(stack.output()).not.toContain(tokenFor(user.email));
});

test("a refused mail is an error, and leaves no invited account", async () => {
  mailbox.beforeAccepting = () => Promise.reject(new Error("Out of storage"));
  const email = newAddress();
  const answers = [await invite(email), await stack.anonymous().auth.signInWithOtp({ email: user.email })];
  for (const { error } of answers) expect(error.message).toContain("The mail could not be sent");
  expect(await accountsOf(email)).toEqual([]);
  await expect.poll(() => stack.output()).toContain("Out of storage");
  expect(stack.output()).not.toMatch(/p(@|%40)ss/);
});

test("a mailed link leads back only to the stack's own addresses", async () => {
  const local = `${stack.url.replace("127.0.0.1", "localhost")}/tasks`;
  for (const [asked, given] of [
    [local, local],
    ["https://elsewhere.example.test/", stack.url],
  ]) {
    await stack.anonymous().auth.signInWithOtp({ email: user.email, options: { emailRedirectTo: asked } });
    expect(new URL(mailbox.linkFor(user.email)).searchParams.get("redirect_to")).toBe(given);
  }
});

test("invite-only sign-up admits invited and existing users, and nobody else", async () => {
  await setInviteOnly(true);
  expect(await (await fetch(`${stack.url}/functions/v1/api/sign-up`)).json()).toEqual({ invite_only: true });
  const email = newAddress();
  expect((await signUp(email)).error).not.toBeNull();
  expect((await stack.anonymous().auth.signInWithOtp({ email })).error).not.toBeNull();
  expect([await accountsOf(email), mailbox.mailsTo(email)]).toEqual([[], []]);

  await invite(email);
  expect((await accept(tokenFor(email))).data.user.email).toBe(email);
  expect((await stack.anonymous().auth.signInWithPassword(user)).data.user.id).toBe(user.id);

  // Hosted Supabase invites in two statements.
  await stack.sql(`do $$ begin
    insert into auth.users (id, email) values (gen_random_uuid(), 'hosted@example.test');
    update auth.users set invited_at = now() where email = 'hosted@example.test';
  end $$`);
  expect(await accountsOf("hosted@example.test")).toHaveLength(1);
});

test("the webhook gets one form post for each confirmed address", async () => {
  const [invited, email] = [newAddress(), `a+b&c-${newAddress()}`];
  await invite(invited);
  await signUp(email);
  await expect.poll(() => posts, { timeout: 20_000 }).toContainEqual({ email, formType: "signup" });
  const addresses = posts.map((post) => post.email);
  expect(addresses).toEqual([...new Set(addresses)]);
  expect(addresses).toContain(user.email);
  expect(addresses).not.toContain(invited);
});

describe("with confirmation on and no mail server", () => {
  beforeAll(() =>
    stack.restart({ env: { ASSAY_CONFIRM_EMAIL: "true", ASSAY_SMTP_URL: "", ASSAY_SMTP_FROM: "" } }),
  );

  async function printedLink(email: string): Promise<URL> {
    await expect.poll(() => stack.output()).toMatch(new RegExp(`To: ${email}.*The link works`, "s"));
    return new URL(/http\S+/.exec(stack.output().split(`To: ${email}`).at(-1))[0]);
  }

  test("a sign-up counts once the printed link is confirmed, not when it is opened", async () => {
    const email = newAddress();
    expect((await signUp(email)).data.session).toBeNull();
    const link = await printedLink(email);
    await fetch(link);
    expect((await logIn(email)).error.code).toBe("email_not_confirmed");
    await fetch(`${stack.url}/auth/v1/verify${link.search}`, { redirect: "manual" });
    expect((await logIn(email)).data.user.email).toBe(email);
  });

  test("an invitation voids the password of an earlier, unconfirmed sign-up", async () => {
    const email = newAddress();
    await signUp(email);
    await invite(email);
    await expect.poll(async () => (await printedLink(email)).pathname).toBe("/reset-password");
    expect((await accept((await printedLink(email)).searchParams.get("token"))).error).toBeNull();
    expect((await logIn(email)).error.code).toBe("invalid_credentials");
  });
});
