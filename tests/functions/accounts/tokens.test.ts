import { SignJWT } from "jose";
import { describe, expect, test } from "vitest";
import { callApi } from "../../support/requests.ts";
import { createTask, finishedRun, sessionRequest } from "../../support/runs.ts";
import { readDataFile } from "../../support/stack.ts";
import { tablesHolding } from "../../support/tables-holding.ts";
import { useProduct } from "../../support/use-product.ts";
import { apiCaller } from "../../support/user.ts";

const RATE = 20;
const { stack } = await useProduct({ ASSAY_RATE_LIMIT: String(RATE) });
const [owner, stranger] = [await stack.signUp(), await stack.signUp()];

const holder = (token) => ({ api: apiCaller(stack.url, token) });
const statusWith = async (token, method = "GET", path = "/llm-models") =>
  (await holder(token).api(method, path)).status;
const newToken = (fields = {}) => callApi(owner, "POST", "/api-keys", fields);
const platformToken = async (user) => (await callApi(user, "GET", "/api-keys/platform")).bearer_token;

describe("the platform token", () => {
  test("is one token, even when first asked for several times at once", async () => {
    const tokens = await Promise.all([owner, owner, owner, stranger].map(platformToken));
    expect(new Set(tokens.slice(0, 3)).size).toBe(1);
    expect(tokens[3]).not.toBe(tokens[0]);
    expect(await callApi(owner, "GET", "/api-keys")).toEqual([]);
  });

  test("acts as its owner, and as nobody else", async () => {
    const client = holder(await platformToken(owner));
    const request = sessionRequest(await createTask(owner));
    const { id } = await callApi(client, "POST", "/evaluation-sessions", request);
    await callApi(client, "POST", `/evaluation-sessions/${id}/start`);
    expect(await finishedRun(owner, id)).toMatchObject({ status: "completed", started_by: owner.id });
    expect(await statusWith(await platformToken(stranger), "GET", `/evaluation-sessions/${id}`)).toBe(404);
  });

  test("fails as soon as it is refreshed", async () => {
    const before = await platformToken(owner);
    expect(await statusWith(before)).toBe(200);
    const { bearer_token: after } = await callApi(owner, "POST", "/api-keys/platform/refresh");
    expect(await holder(before).api("GET", "/llm-models")).toMatchObject({
      status: 401,
      body: { detail: "The token is not valid." },
    });
    expect(await statusWith(after)).toBe(200);
    expect(await platformToken(owner)).toBe(after);
  });

  test("cannot be read from a copy in another user's row", async () => {
    await stack.sql(
      `update public.api_tokens set encrypted_token = (select encrypted_token from public.api_tokens where user_id = $1)
       where user_id = $2`,
      [owner.id, stranger.id],
    );
    expect((await stranger.api("GET", "/api-keys/platform")).status).toBe(409);
    const { bearer_token } = await callApi(stranger, "POST", "/api-keys/platform/refresh");
    expect(await statusWith(bearer_token)).toBe(200);
  });
});

describe("a named token", () => {
  test("is shown once, records its use, and can be renamed and revoked by its owner alone", async () => {
    const { token, ...record } = await newToken({ name: " CI " });
    expect(record).toMatchObject({ name: "CI", scope: "full", last_used_at: null });
    expect(await callApi(owner, "GET", "/api-keys")).toEqual([record]);
    expect(await statusWith(token)).toBe(200);

    const path = `/api-keys/${record.id}`;
    expect(await callApi(stranger, "GET", "/api-keys")).toEqual([]);
    expect((await stranger.api("PUT", path, { name: "Mine" })).status).toBe(404);
    expect((await stranger.api("DELETE", path)).status).toBe(404);
    expect((await owner.api("PUT", path, { scope: "admin" })).status).toBe(400);
    expect(await callApi(owner, "PUT", path, { name: "Nightly" })).toEqual({
      ...record,
      name: "Nightly",
      last_used_at: expect.any(String),
      updated_at: expect.any(String),
    });
    expect((await owner.api("DELETE", path)).status).toBe(204);
    expect(await statusWith(token)).toBe(401);
  });

  test("with the run scope gets past the door only to run a saved prompt", async () => {
    const { id, token } = await newToken({ scope: "run" });
    const run = `/prompts/saved/${crypto.randomUUID()}/run`;
    expect(await statusWith(token)).toBe(403);
    expect(await statusWith(token, "POST", "/evaluation-sessions")).toBe(403);
    expect(await statusWith(token, "GET", run)).toBe(403);
    expect(await statusWith(token, "POST", run)).toBe(404);
    expect((await callApi(owner, "PUT", `/api-keys/${id}`, { name: "Shop" })).scope).toBe("run");
  });

  test("is held to its own rate, and is admitted again in the next minute", async () => {
    const [busy, calm] = [await newToken(), await newToken()];
    const endMinuteIn = (time) =>
      stack.sql("update public.api_tokens set window_ends_at = now() + $2::text::interval where id = $1", [
        busy.id,
        time,
      ]);
    await endMinuteIn("1 hour");
    const calls = Array.from({ length: RATE + 3 }, () => holder(busy.token).api("GET", "/nothing"));
    const refused = (await Promise.all(calls)).filter(({ status }) => status === 429);
    expect(refused).toHaveLength(3);
    expect(refused[0].headers.get("Retry-After")).toBe("60");
    expect(refused[0].body.detail).toContain(`${RATE} requests a minute`);
    expect(await statusWith(calm.token)).toBe(200);
    await endMinuteIn("-1 second");
    expect(await statusWith(busy.token)).toBe(200);
  });

  test("is refused past the hundredth", async () => {
    await stack.sql(
      `insert into public.api_tokens (user_id, name, token_hash, masked_token)
       select $1, 'Filler', n::text, '' from generate_series(1, 99) n`,
      [stranger.id],
    );
    expect(await stranger.api("POST", "/api-keys")).toMatchObject({
      status: 400,
      body: { detail: "You can have at most 100 tokens. Remove one first." },
    });
    const { body, headers } = await stranger.api("GET", "/api-keys?offset=98");
    expect([body.length, headers.get("X-Total-Count")]).toEqual([1, "99"]);
  });
});

test("a token cannot manage tokens or provider keys", async () => {
  const { id, token } = await newToken();
  const routes = [
    ...["GET /api-keys", "POST /api-keys", `PUT /api-keys/${id}`, `DELETE /api-keys/${id}`],
    ...[
      "GET /api-keys/platform",
      "POST /api-keys/platform/refresh",
      "GET /api-keys/openai",
      "POST /api-keys/openai",
    ],
    ...[
      "GET /provider-connections",
      "PUT /provider-connections/openai",
      "DELETE /provider-connections/openai",
    ],
    "POST /provider-connections/openai/test",
  ];
  for (const route of routes) expect(await statusWith(token, ...route.split(" ")), route).toBe(403);
});

test("a JWT that stands in for a token does not pass for a sign-in", async () => {
  const secret = new TextEncoder().encode((await readDataFile(stack.dataDir, "secrets.json")).jwtSecret);
  const sign = (claims) =>
    new SignJWT({ sub: owner.id, role: "authenticated", aud: "authenticated", ...claims })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime("1h")
      .sign(secret);
  expect(await statusWith(await sign({}), "GET", "/api-keys")).toBe(200);
  expect(await statusWith(await sign({ token_id: crypto.randomUUID() }), "GET", "/api-keys")).toBe(401);
});

test("every call with a token is recorded without its query, and a signed-in user's reads are not", async () => {
  const { token } = await newToken();
  await stack.sql("delete from public.activity");
  await holder(token).api("GET", "/llm-models?secret=1");
  await owner.api("GET", "/api-keys");
  await owner.api("POST", "/api-keys");
  expect(await stack.sql("select user_id, path from public.activity order by id")).toEqual([
    { user_id: owner.id, path: "GET /llm-models" },
    { user_id: owner.id, path: "POST /api-keys" },
  ]);
});

test("no table or log holds a token in clear", async () => {
  expect(await tablesHolding(stack, "Filler")).toEqual(["public.api_tokens"]);
  for (const token of [await platformToken(owner), (await newToken()).token]) {
    expect(await statusWith(token)).toBe(200);
    expect(await tablesHolding(stack, token)).toEqual([]);
    expect(stack.output()).not.toContain(token);
  }
});
