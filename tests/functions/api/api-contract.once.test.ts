import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import { readFixture, RELEASES } from "../../local/releases/released.ts";
import { send } from "../../support/contract/call.ts";
import { CALLS } from "../../support/contract/calls.ts";
import { contractOf, readDocument } from "../../support/contract/document.ts";
import { oddRequests, OVERSIZED, OVERSIZED_FILE } from "../../support/contract/fuzz.ts";
import { ECHO, seedWorld, VALUES } from "../../support/contract/world.ts";
import { callApi } from "../../support/requests.ts";
import { useProduct } from "../../support/use-product.ts";

const RUN_SAVED_PROMPT = "POST /api/prompts/saved/{id}/run";
const SEED = process.env.ASSAY_FUZZ_SEED ?? "assay";

const product = await useProduct({ ASSAY_RATE_LIMIT: "100000" });
const { stack } = product;
const world = await seedWorld(product);
const apiDocument = await readDocument(stack.url);
const adminDocument = await readDocument(stack.url, "admin", {
  authorization: `Bearer ${world.admin.token}`,
});
const { operations } = apiDocument;
const released = RELEASES.map((release) => ({
  release,
  ...contractOf(readFixture(release, "openapi.json")),
}));

/** Every answer is held to today's document, and to that of each release that would have taken the request. */
const departures = (route, answer, sent?) => [
  ...(route in operations ? apiDocument : adminDocument).departures(route, answer),
  ...released
    .filter((then) => route in then.operations && (sent === undefined || then.takes(route, sent)))
    .flatMap((then) =>
      then.departures(route, answer).map((departure) => `As of ${then.release}: ${departure}`),
    ),
];
const { token: runToken } = await callApi(world.user, "POST", "/api-keys", { scope: "run" });

/** Read each time, since one of the calls replaces it. */
async function platformToken(user) {
  return (await callApi(user, "GET", "/api-keys/platform")).bearer_token;
}

async function tokenOf(caller, user = world.user) {
  if (caller === "token") return platformToken(user);
  return { signedIn: user.token, admin: world.admin.token }[caller];
}

async function ask(route, token, request) {
  const answer = await send(stack.url, route, token, request);
  expect(departures(route, answer)).toEqual([]);
  return answer;
}

test("the table has a call for every route of the OpenAPI document", () => {
  const listed = new Set(CALLS.filter(({ caller }) => caller !== "admin").map(({ route }) => route));
  expect([...listed].sort()).toEqual(Object.keys(operations).sort());
});

test.each(released)("every operation of $release is still there, with its parameters", (then) => {
  const parametersOf = (operation) => (operation.parameters ?? []).map((each) => `${each.in} ${each.name}`);
  expect(Object.keys(operations)).toEqual(expect.arrayContaining(Object.keys(then.operations)));
  for (const [route, operation] of Object.entries(then.operations))
    expect(parametersOf(operations[route]), route).toEqual(expect.arrayContaining(parametersOf(operation)));
});

describe("keeps its contract", () => {
  test.each(CALLS)("$route", async ({ route, caller, example }) => {
    const valid = await example(world);
    const token = await tokenOf(caller);
    const refuses = async (status, someone, changes = {}) =>
      expect(await ask(route, someone, { ...valid, ...changes })).toMatchObject({ status });

    if (caller !== "anyone") await refuses(401, undefined);
    if (caller === "signedIn") await refuses(403, await platformToken(world.user));
    if (caller === "admin") {
      await refuses(401, await platformToken(world.admin));
      await refuses(403, world.user.token);
    }
    if (valid.owned ?? valid.ids) await refuses(404, await tokenOf(caller, world.stranger));
    if (valid.body !== undefined || operations[route]?.requestBody)
      await refuses(400, token, { body: valid.bad });

    expect(await ask(route, token, valid)).toMatchObject(
      "answer" in valid ? { status: 200, body: valid.answer } : { status: 204 },
    );
  });
});

test("a run token runs and lists saved prompts and gives feedback, and gets 403 from every other route", async () => {
  const answers = {};
  for (const [route, { security }] of Object.entries(operations)) {
    if (security?.length === 0) continue;
    const id = route.includes("/tasks/") ? world.task.id : world.saved;
    const body = route.startsWith("GET") ? undefined : VALUES;
    answers[route] = await ask(route, runToken, { ids: [id, id], body });
  }
  const allowed = Object.entries(answers).filter(([, { status }]) => status !== 403);
  expect(answers[RUN_SAVED_PROMPT]).toMatchObject({ status: 200, body: { output: ECHO } });
  expect(allowed.map(([route]) => route).sort()).toEqual([
    "GET /api/v1/models",
    "GET /api/v1/models/{id}",
    "POST /api/calls/{id}/feedback",
    RUN_SAVED_PROMPT,
    "POST /api/v1/chat/completions",
  ]);
});

test("every list is empty past its end", async () => {
  const lists = CALLS.filter(({ route }) =>
    operations[route]?.parameters?.some(({ name }) => name === "offset"),
  );
  expect(lists.length).toBeGreaterThan(15);
  for (const { route, caller, example } of lists) {
    const request = { ...(await example(world)), query: { offset: "5000" } };
    expect(await ask(route, await tokenOf(caller), request), route).toMatchObject({ status: 200, body: [] });
  }
});

test.each(["0000-01-01", "2030-01-01T00:00:00+23:59"])(
  "%s, which only the database refuses, is a 400",
  async (dueDate) => {
    expect(await world.user.api("POST", "/tasks", { name: "Late", dueDate })).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(dueDate) },
    });
  },
);

/** A route that reads no body, or a file, also accepts what is not JSON. */
function jsonIn(body: Buffer) {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

describe("never fails on odd input", () => {
  test.each(CALLS)("$route", async ({ route, caller, example }) => {
    const valid = await example(world);
    const token = await tokenOf(caller);
    const queryNames =
      operations[route]?.parameters?.filter((each) => each.in === "query").map(({ name }) => name) ??
      Object.keys(valid.query ?? {});

    const problems = [];
    for (const { what, ...changes } of oddRequests(valid, queryNames, seededRandom(SEED + route))) {
      const answer = await send(stack.url, route, token, { ...valid, ...changes });
      const sent = answer.status < 400 && changes.body ? jsonIn(changes.body) : undefined;
      problems.push(...departures(route, answer, sent).map((departure) => `${what}: ${departure}`));
      // A 502 passes on the provider's own refusal.
      if (answer.status >= 500 && answer.status !== 502) problems.push(`${what}: ${answer.status}`);
    }
    expect(problems, stack.output().split("\n").slice(-4).join("\n")).toEqual([]);

    if (valid.body !== undefined)
      expect(
        await ask(route, token, { ...valid, body: route === "POST /api/files" ? OVERSIZED_FILE : OVERSIZED }),
      ).toMatchObject({ status: 413 });
  });

  test("nor when it lists what that input stored", async () => {
    const token = await platformToken(world.user);
    const lists = CALLS.filter(({ route, caller }) => caller === "token" && /^GET [^{]+$/.test(route));
    for (const { route } of lists)
      expect(await ask(route, token, { query: { limit: "1000" } }), route).toMatchObject({ status: 200 });
  });
});
