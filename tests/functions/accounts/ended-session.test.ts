import { expect, test } from "vitest";
import { adminCaller, freshToken, setRole } from "../../support/admin.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { useProduct } from "../../support/use-product.ts";
import { apiCaller } from "../../support/user.ts";

const { stack } = await useProduct();

/** What a JWT can do, through both functions and the Data API. */
async function powersOf(token) {
  const api = apiCaller(stack.url, token);
  const headers = {
    apikey: stack.publishableKey,
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
  };
  const rpc = async (name) =>
    (await fetch(`${stack.url}/rest/v1/rpc/${name}`, { method: "POST", headers, body: "{}" })).json();
  return {
    mint: (await api("POST", "/api-keys", { name: "Minted" })).status,
    read: (await api("GET", "/api-keys/platform")).status,
    keys: (await api("GET", "/provider-connections")).status,
    admin: (await adminCaller(stack, token)("GET", "/settings")).status,
    isSignedIn: (await rpc("current_account")) !== null,
    isAdmin: await rpc("check_admin"),
  };
}
const ALL = { mint: 200, read: 200, keys: 200, admin: 200, isSignedIn: true, isAdmin: true };
const NONE = { mint: 401, read: 401, keys: 401, admin: 401, isSignedIn: false, isAdmin: null };

/** An admin who is signed in on two devices. The client holds the first. */
async function adminOnTwoDevices() {
  const user = await stack.signUp();
  await setRole(stack, user, "admin");
  const here = (await rowsOf(user.db.auth.refreshSession())).session.access_token;
  return { user, here, elsewhere: await freshToken(stack, user) };
}

test.each([
  ["a sign-out here", ({ db }) => db.auth.signOut({ scope: "local" }), ALL],
  ["a sign-out everywhere", ({ db }) => db.auth.signOut({ scope: "global" }), NONE],
  ["deletion", ({ id }) => rowsOf(stack.service().auth.admin.deleteUser(id)), NONE],
  [
    "the end of a time-boxed session",
    ({ id }) => stack.sql("update auth.sessions set not_after = now() where user_id = $1", [id]),
    NONE,
  ],
])("after %s, an older JWT manages nothing", async (_, end, otherDevice) => {
  const { user, here, elsewhere } = await adminOnTwoDevices();
  expect(await powersOf(here)).toEqual(ALL);
  await end(user);
  expect([await powersOf(here), await powersOf(elsewhere)]).toEqual([NONE, otherDevice]);
});

test("a new password ends the other sessions, and the one that set it needs a new JWT to manage anything", async () => {
  const { user, here, elsewhere } = await adminOnTwoDevices();
  const { auth } = stack.anonymous();
  await auth.signInWithPassword(user);
  const { token } = await callApi(user, "POST", "/api-keys", { name: "Production" });
  await rowsOf(user.db.auth.updateUser({ data: { name: "Renamed" } }));
  expect(await powersOf(elsewhere)).toEqual(ALL);

  await rowsOf(user.db.auth.updateUser({ password: "another password" }));
  expect([await powersOf(here), await powersOf(elsewhere)]).toEqual([{ ...NONE, isSignedIn: true }, NONE]);
  expect((await auth.refreshSession()).data.session).toBeNull();
  for (const bearer of [here, token])
    expect((await apiCaller(stack.url, bearer)("GET", "/tasks")).status).toBe(200);

  const renewed = (await rowsOf(user.db.auth.refreshSession())).session.access_token;
  expect(await powersOf(renewed)).toEqual(ALL);
  expect(await powersOf(await freshToken(stack, { ...user, password: "another password" }))).toEqual(ALL);
});
