import { request } from "node:http";
import { decodeJwt, SignJWT } from "jose";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readDataFile, type Stack, startStack, type User } from "../support/stack.ts";
import { createFunction, createTable } from "./fixtures.ts";

let stack: Stack;
let first: User;
let second: User;

beforeAll(async () => {
  // At the real cost, a hash lasts long enough for other requests to pass it.
  stack = await startStack({ env: { LITE_AUTH_BCRYPT_COST: undefined } });
  [first, second] = await Promise.all([stack.signUp(), stack.signUp()]);
  await createFunction(
    stack,
    "caller()",
    "jsonb",
    "select jsonb_build_object('id', auth.uid(), 'role', current_user, 'app', auth.jwt() -> 'app_metadata')",
  );
  await createTable(stack, "notes", "owner uuid");
  await stack.sql("alter table notes enable row level security");
  await stack.sql("create policy own on notes using (owner = auth.uid())");
  await stack.sql("grant select on notes to anon, authenticated");
  await stack.sql("insert into notes values ($1), ($2)", [first.id, second.id]);
});
afterAll(() => stack.stop());

function callWith(token: string): Promise<Response> {
  return fetch(`${stack.url}/rest/v1/rpc/caller`, {
    method: "POST",
    headers: { apikey: stack.publishableKey, Authorization: `Bearer ${token}` },
  });
}

test("600 concurrent requests by three identities each run as their own", async () => {
  const identities = [
    { db: first.db, id: first.id, role: "authenticated" },
    { db: second.db, id: second.id, role: "authenticated" },
    { db: stack.anonymous(), id: null, role: "anon" },
  ];
  const requests = Array.from({ length: 600 }, async (_, index) => {
    const { db, id, role } = identities[index % 3];
    if (index % 2) {
      const { data } = await db.rpc("caller");
      return { seen: { id: data?.id, role: data?.role }, own: { id, role } };
    }
    return { seen: (await db.from("notes").select()).data, own: id ? [{ owner: id }] : [] };
  });
  // Sign-ins give the database up while they hash, and owner statements come in by another door.
  const signIns = [first, second, first, second].map(async ({ id, email, password }) => ({
    seen: (await stack.anonymous().auth.signInWithPassword({ email, password })).data.user?.id,
    own: id,
  }));
  const ownerStatements = Array.from({ length: 30 }, async () => ({
    seen: await stack.sql("select current_user = session_user as owner"),
    own: [{ owner: true }],
  }));

  const answers = await Promise.all([...requests, ...signIns, ...ownerStatements]);
  expect(answers.filter(({ seen, own }) => JSON.stringify(seen) !== JSON.stringify(own))).toEqual([]);
});

test("passwords are hashed at hosted Supabase's cost", async () => {
  const costs = "select distinct split_part(encrypted_password, '$', 3) as cost from auth.users";
  expect(await stack.sql(costs)).toEqual([{ cost: "10" }]);
});

test("the secret key runs as the service role", async () => {
  expect((await stack.service().rpc("caller")).data).toMatchObject({ id: null, role: "service_role" });
});

test("an upload that stalls holds nobody else up", async () => {
  const upload = request(`${stack.url}/rest/v1/rpc/caller`, {
    method: "POST",
    headers: { apikey: stack.publishableKey, "Content-Type": "application/json", "Content-Length": "2" },
  });
  const answered = new Promise((resolve) =>
    upload.on("response", (response) => resolve(response.resume().statusCode)),
  );
  await new Promise((resolve) => upload.write("{", resolve));

  for (const user of [first, second, first]) expect((await user.db.rpc("caller")).data.id).toBe(user.id);
  upload.end("}");
  expect(await answered).toBe(200);
});

test("a token that another key signed is refused, and one that the stack's key signed is accepted", async () => {
  const sign = (secret: string) =>
    new SignJWT({ sub: first.id, role: "authenticated" })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime("5m")
      .sign(new TextEncoder().encode(secret));
  const { jwtSecret } = await readDataFile(stack.dataDir, "secrets.json");

  expect((await callWith(await sign("unsafe-secret-change-me"))).status).toBe(401);
  expect(await (await callWith(await sign(jwtSecret))).json()).toMatchObject({ id: first.id });
});

async function signUpWithRole(role: string): Promise<User> {
  const user = await stack.signUp();
  await stack.sql("update auth.users set raw_app_meta_data = raw_app_meta_data || $2::jsonb where id = $1", [
    user.id,
    { role },
  ]);
  return user;
}

test("a renewed token carries the account's role, and SQL sees it", async () => {
  const user = await signUpWithRole("admin");
  expect(decodeJwt(user.token).app_metadata).not.toHaveProperty("role");

  const { data } = await user.db.auth.refreshSession();
  expect(decodeJwt(data.session.access_token).app_metadata).toMatchObject({ role: "admin" });
  expect((await user.db.rpc("caller")).data.app).toMatchObject({ role: "admin" });
});

test("a mailed link points at the stack, and redirects with a token that carries the role", async () => {
  const user = await signUpWithRole("admin");
  await stack.anonymous().auth.signInWithOtp({ email: user.email });
  const link = /http:\S+\/confirm\?\S+/;
  await expect.poll(() => stack.output()).toMatch(link);
  const address = new URL(link.exec(stack.output())[0]);
  expect(address.origin).toBe(stack.url);

  // Where the button on that page leads.
  const response = await fetch(`${stack.url}/auth/v1/verify${address.search}`, { redirect: "manual" });
  expect(response.status).toBe(303);
  const target = new URL(response.headers.get("Location"));
  expect(target.origin).toBe(stack.url);
  const token = new URLSearchParams(target.hash.slice(1)).get("access_token");
  expect(await (await callWith(token)).json()).toMatchObject({ id: user.id, app: { role: "admin" } });
});

test("a wrong password is refused, and one of the wrong type does not stop later sign-ins", async () => {
  const signIn = (password) => stack.anonymous().auth.signInWithPassword({ email: first.email, password });
  expect((await signIn("not the password")).error.code).toBe("invalid_credentials");
  expect((await signIn(12345678)).data.session).toBeNull();
  expect((await signIn(first.password)).data.user.id).toBe(first.id);
});
