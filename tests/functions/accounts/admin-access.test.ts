import { randomUUID } from "node:crypto";
import { decodeJwt, SignJWT } from "jose";
import { describe, expect, test } from "vitest";
import { runAssay } from "../../support/command.ts";
import { ownerJwt } from "../../../supabase/functions/_shared/services/accounts/tokens.ts";
import { listRelations } from "../../db/support/catalogue.ts";
import { createTenant, replyToTenants } from "../../db/support/populate.ts";
import { temporaryFolder } from "../../local/fixtures.ts";
import { adminCaller, freshToken, setRole } from "../../support/admin.ts";
import { createGate } from "../../support/gate.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, numberedRows, startTask } from "../../support/runs.ts";
import { readDataFile } from "../../support/stack.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";
import { apiCaller } from "../../support/user.ts";

const { stack, provider, answer } = await useProduct({ ASSAY_CONCURRENCY: "2" });
const owner = await stack.signUp();
const member = await stack.signUp();
const admin = adminCaller(stack, owner.token);

const { paths } = (await admin("GET", "/openapi.json")).body;
const ROUTES = Object.entries({ ...paths, "/openapi.json": { get: {} } }).flatMap(([path, methods]) =>
  Object.keys(methods).map((method) => ({
    method: method.toUpperCase(),
    path: path.replace(/^\/admin/, "").replace("{id}", randomUUID()),
  })),
);

function callEveryRoute(token) {
  const call = adminCaller(stack, token);
  return Promise.all(ROUTES.map(({ method, path }) => call(method, path, method === "GET" ? undefined : {})));
}

async function assayAdmin(...args) {
  const { code, stdout, stderr } = await runAssay(["admin", ...args], {
    env: { DATABASE_URL: stack.databaseUrl },
    cwd: stack.dataDir,
  });
  return { code, output: stdout + stderr };
}

const changeRole = (change, email) => assayAdmin(change, email, "--data", stack.dataDir);
const statusWith = async (token) => (await adminCaller(stack, token)("GET", "/settings")).status;

describe("admin paths", () => {
  test("let in the first account, from its first token", async () => {
    expect(ROUTES.length).toBeGreaterThanOrEqual(15);
    const statuses = (await callEveryRoute(owner.token)).map(({ status }) => status);
    expect(statuses.filter((status) => ![200, 400, 404].includes(status))).toEqual([]);
  });

  const OUTSIDERS = {
    "an ordinary user": [403, () => member.token],
    "a user who wrote the role into their own metadata": [
      403,
      async () => {
        const user = await stack.signUp();
        await rowsOf(user.db.auth.updateUser({ data: { role: "admin", app_metadata: { role: "admin" } } }));
        expect((await rowsOf(user.db.auth.getUser())).user.user_metadata.role).toBe("admin");
        return freshToken(stack, user);
      },
    ],
    "a demoted admin with an old token": [
      403,
      async () => {
        await setRole(stack, member, "admin");
        const token = await freshToken(stack, member);
        expect(await statusWith(token)).toBe(200);
        await setRole(stack, member, "user");
        return token;
      },
    ],
    "an admin's platform token": [
      401,
      async () => (await callApi(owner, "GET", "/api-keys/platform")).bearer_token,
    ],
    "the JWT that an admin's token is swapped for": [
      403,
      async () => {
        const { jwtSecret } = await readDataFile(stack.dataDir, "secrets.json");
        const key = { kty: "oct", alg: "HS256", k: Buffer.from(jwtSecret).toString("base64url") };
        return ownerJwt({ ASSAY_SIGNING_KEY: key }, { token_id: randomUUID(), user_id: owner.id });
      },
    ],
    "an admin's claims under another signature": [
      401,
      () => new SignJWT(decodeJwt(owner.token)).setProtectedHeader({ alg: "HS256" }).sign(new Uint8Array(32)),
    ],
    "the publishable key": [401, () => stack.publishableKey],
  };

  test.each(Object.keys(OUTSIDERS))("all refuse %s", async (outsider) => {
    const [status, getToken] = OUTSIDERS[outsider];
    const answers = await callEveryRoute(await getToken());
    expect(answers.map(({ status, body }, index) => ({ ...ROUTES[index], status, body }))).toEqual(
      ROUTES.map((route) => ({ ...route, status, body: { detail: expect.any(String) } })),
    );
  });

  test("cannot be gone around through the Data API, even by an admin", async () => {
    const { error } = await owner.db.rpc("admin_recent_actions", { p_limit: 1, p_offset: 0 });
    expect(error.code).toBe("42501");
  });
});

describe("deleting a user", () => {
  async function tablesHolding(...texts) {
    const tables = (await listRelations(stack)).map(({ name }) => name);
    const searches = [...tables, "auth.users", "auth.identities", "auth.sessions"].map(
      (table) => `select '${table}' as name from ${table} r where r::text ~ $1`,
    );
    const rows = await stack.sql(`select distinct name from (${searches.join(" union ")}) found`, [
      texts.join("|"),
    ]);
    return rows.map(({ name }) => name);
  }

  test("leaves no row of theirs, stops their run and ends their tokens", async () => {
    provider.script(replyToTenants);
    const user = await createTenant(stack);
    const { bearer_token } = await callApi(user, "GET", "/api-keys/platform");
    const traces = [user.id, user.workspaceId, user.email];
    expect((await tablesHolding(...traces)).length).toBeGreaterThan(20);

    provider.reset();
    const { opened: held, open: release } = createGate();
    answer({ generate: () => held });
    const run = await startTask(user, await createTask(user, { rows: numberedRows(200) }));
    await until(() => provider.requests.length === 2, "two calls in flight");
    const spentBefore = (await admin("GET", "/settings")).body.spent_this_month;

    expect((await admin("POST", "/delete-user", { email: user.email.toUpperCase() })).status).toBe(200);
    release();
    const leases = () => stack.sql("select 1 from public.leases where run_id = $1", [run.id]);
    await until(async () => (await leases()).length === 0, "the calls in flight to be settled");

    expect(await tablesHolding(...traces, run.id)).toEqual([]);
    // What the worker already held may still be sent.
    expect(provider.requests.length).toBeLessThan(20);
    expect((await admin("GET", "/settings")).body.spent_this_month).toBeGreaterThan(spentBefore);
    for (const token of [user.token, bearer_token]) {
      expect((await apiCaller(stack.url, token)("GET", "/account/summary")).status).toBe(401);
    }
    expect((await user.db.auth.refreshSession()).error).not.toBeNull();
    await expect(freshToken(stack, user)).rejects.toThrow();
  });

  test("never takes the last admin, even when two delete each other", async () => {
    expect(await admin("POST", "/delete-user", { email: owner.email })).toMatchObject({
      status: 409,
      body: { detail: "The last administrator cannot be deleted." },
    });
    expect((await admin("POST", "/delete-user", { email: "nobody@example.test" })).status).toBe(404);

    const rivals = [await stack.signUp(), await stack.signUp()];
    for (const rival of rivals) await setRole(stack, rival, "admin");
    await setRole(stack, owner, "user");
    const tokens = await Promise.all(rivals.map((rival) => freshToken(stack, rival)));
    const answers = await Promise.all(
      tokens.map((token, index) =>
        adminCaller(stack, token)("POST", "/delete-user", { email: rivals[1 - index].email }),
      ),
    );
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
    expect((await Promise.all(tokens.map(statusWith))).sort()).toEqual([200, 401]);
  });
});

describe("assay admin", () => {
  test("grants and revokes while Assay runs", async () => {
    expect(await changeRole("grant", member.email.toUpperCase())).toMatchObject({ code: 0 });
    const token = await freshToken(stack, member);
    expect([await statusWith(member.token), await statusWith(token)]).toEqual([403, 200]);
    expect(await changeRole("revoke", member.email)).toMatchObject({ code: 0 });
    expect(await statusWith(token)).toBe(403);
  });

  test("names an unknown address and a wrong folder", async () => {
    expect(await changeRole("grant", "nobody@example.test")).toEqual({
      code: 1,
      output: "error: No account has the address nobody@example.test. It must sign up first.\n",
    });
    expect(await assayAdmin("grant", member.email, "--data", temporaryFolder())).toEqual({
      code: 1,
      output: expect.stringContaining("is not an Assay data folder"),
    });
  });

  test("grants while Assay is stopped; and a shared server's first account is no admin", async () => {
    await stack.restart({
      env: { ASSAY_PUBLIC_URL: stack.url },
      whileStopped: async () => expect(await changeRole("grant", member.email)).toMatchObject({ code: 0 }),
    });
    expect(await statusWith(await freshToken(stack, member))).toBe(200);

    await stack.sql("delete from auth.users");
    expect(await statusWith((await stack.signUp()).token)).toBe(403);
  });
});
