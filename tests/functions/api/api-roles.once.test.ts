import { expect, test } from "vitest";
import { isAtLeast, ROLES } from "../../../supabase/functions/_shared/domain/workspaces/roles.ts";
import { send } from "../../support/contract/call.ts";
import { CALLS } from "../../support/contract/calls.ts";
import { seedWorld } from "../../support/contract/world.ts";
import { callApi } from "../../support/requests.ts";
import { createTeam, join, tokenCaller } from "../../support/teams.ts";
import { useProduct } from "../../support/use-product.ts";

// Every route's example from the contract test, in a team's workspace, by each kind of caller.

/** Unless it is listed here, a GET is for reviewers and anything else for editors. */
const LEAST_ROLE = {
  "POST /tasks/{id}/optimizations/estimate": "reviewer",
  "POST /calls/{id}/feedback": "reviewer",
  "POST /evaluation-sessions/{id}/grades": "reviewer",
  "POST /evaluation-sessions/estimate": "reviewer",
  "POST /evaluation-sessions/{id}/estimate": "reviewer",
  "POST /evaluation-sessions/{id}/rescore/estimate": "reviewer",
  "POST /evaluation-sessions/notify-session-complete": "reviewer",
  "POST /api-keys": "reviewer",
  "GET /tasks/{id}/generate_schema": "editor",
  "GET /evaluation-sessions/{id}/share": "editor",
  "GET /tasks/{id}/move": "owner",
  "POST /tasks/{id}/move": "owner",
  "PUT /workspaces/{id}": "owner",
  "DELETE /workspaces/{id}": "owner",
  "PUT /workspaces/{id}/members/{user_id}": "owner",
  "DELETE /workspaces/{id}/members/{user_id}": "owner",
  "GET /workspaces/{id}/invitations": "owner",
  "POST /workspaces/{id}/invitations": "owner",
  "DELETE /workspaces/{id}/invitations/{invitation_id}": "owner",
  "POST /api-keys/openai": "owner",
  "PUT /provider-connections/{provider}": "owner",
  "POST /provider-connections/{provider}/test": "owner",
  "DELETE /provider-connections/{provider}": "owner",
};

/** These concern the caller's own account, whatever workspace they name. */
const PERSONAL =
  /^\w+ \/(account\/.*|api-keys\/(platform.*|\{id\})|workspaces|v1\/models|invitations\/accept)$/;

const product = await useProduct();
const { stack } = product;
const team = await createTeam(stack);
const world = await seedWorld(product, team);

const former = await join(team, await stack.signUp(), "owner");
const formerToken = await tokenCaller(stack, former);
await callApi(former, "DELETE", `/workspaces/${team.id}/members/${former.id}`);
const link = await callApi(team.owner, "POST", `/evaluation-sessions/${await world.newSession()}/share`);
const reviewerToken = await tokenCaller(stack, team.reviewer);

const swept = CALLS.filter(({ caller }) => caller === "token" || caller === "signedIn").map((call) => ({
  ...call,
  name: call.route.replace(" /api", " "),
}));

test("every rule is for a route that exists", () => {
  expect(swept.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(LEAST_ROLE)));
});

test.each(swept)("$name", async ({ route, name, example }) => {
  const ask = ({ token }, request) =>
    send(stack.url, route, token, request, { "X-Assay-Workspace": team.id });
  const statusOf = async (caller, request) => (await ask(caller, request)).status;
  let request = await example(world);
  expect(await statusOf(link, request), "a share link").toBe(401);
  expect(await statusOf(formerToken, request), "a former member's token").toBe(401);

  if (PERSONAL.test(name)) {
    expect(JSON.stringify(await ask(former, request))).not.toMatch(new RegExp(`${team.id}|${world.saved}`));
    return;
  }
  expect(await statusOf(former, request), "a former member").toBe(404);
  expect(await statusOf(world.stranger, request), "an outsider").toBe(404);

  const least = LEAST_ROLE[name] ?? (name.startsWith("GET") ? "reviewer" : "editor");
  if (least !== "reviewer") expect(await statusOf(reviewerToken, request), "a reviewer's token").toBe(403);
  for (const role of ROLES) {
    const answer = await ask(team[role], request);
    if (!isAtLeast(role, least)) {
      const body = name.includes("/v1/")
        ? { error: { code: "role_too_low" } }
        : { detail: { error: "role_too_low" } };
      expect(answer, role).toMatchObject({ status: 403, body });
      continue;
    }
    expect(answer, role).toMatchObject({ status: "answer" in request ? 200 : 204 });
    if (role !== "owner" && !name.startsWith("GET")) request = await example(world);
  }
});
