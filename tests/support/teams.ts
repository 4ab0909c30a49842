import { callApi } from "./requests.ts";
import { apiCaller, createTestClient } from "./user.ts";

/** The same user, whose every request names this workspace. */
export function inWorkspace(stack, user, workspaceId) {
  const headers = { "X-Assay-Workspace": workspaceId };
  return {
    ...user,
    db: createTestClient(stack.url, stack.publishableKey, {
      ...headers,
      Authorization: `Bearer ${user.token}`,
    }),
    api: apiCaller(stack.url, user.token, "api", headers),
  };
}

/** Invites the user, who accepts. Gives them as a member of the team. */
export async function join({ stack, id, owner }, user, role) {
  const { token } = await callApi(owner, "POST", `/workspaces/${id}/invitations`, {
    email: user.email,
    role,
  });
  await callApi(user, "POST", "/invitations/accept", { token });
  return inWorkspace(stack, user, id);
}

/** A workspace with a member of each role. Whoever is not given is signed up. */
export async function createTeam(stack, given = {}, name = "Support") {
  const [owner, editor, reviewer] = await Promise.all(
    ["owner", "editor", "reviewer"].map((role) => given[role] ?? stack.signUp()),
  );
  const { id } = await callApi(owner, "POST", "/workspaces", { name });
  const team = { stack, id, owner: inWorkspace(stack, owner, id) };
  return {
    ...team,
    editor: await join(team, editor, "editor"),
    reviewer: await join(team, reviewer, "reviewer"),
  };
}

/** A caller of the API with a new token of this user's. */
export async function tokenCaller(stack, user, fields = {}) {
  const { token } = await callApi(user, "POST", "/api-keys", fields);
  return { token, api: apiCaller(stack.url, token) };
}
