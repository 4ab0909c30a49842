import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { callApi } from "../requests.ts";
import { callsAs, created } from "./call.ts";
import { listWith, text } from "./world.ts";

const invitation = (user, workspace, email) =>
  callApi(user, "POST", `/workspaces/${workspace}/invitations`, { email });

async function sharedRun({ user, run }) {
  const { token } = await callApi(user, "POST", `/evaluation-sessions/${run.id}/share`);
  return { ids: [token], owned: false };
}

async function withGuest({ stack, newWorkspace, admin }) {
  const id = await newWorkspace();
  await stack.sql("insert into workspace_members values ($1, $2, 'reviewer')", [id, admin.id]);
  return [id, admin.id];
}

export const WORKSPACE_CALLS = [
  ...callsAs("anyone", {
    "GET /invitations/{token}": async ({ user, newWorkspace, newAddress }) => {
      const { token, email } = await invitation(user, await newWorkspace(), newAddress());
      return { ids: [token], owned: false, answer: { email, invited_by: user.email, role: "editor" } };
    },
    "GET /shared/{token}": async (world) => ({
      ...(await sharedRun(world)),
      answer: { session: { id: world.run.id }, summary: { configs: [{ mean: 0.25 }] } },
    }),
    "GET /shared/{token}/samples": async (world) => ({
      ...(await sharedRun(world)),
      query: { offset: "9" },
      answer: [{ results: [{ output: "echo: Answer: q9" }] }],
    }),
  }),
  ...callsAs("token", {
    "GET /workspaces": ({ workspace }) => ({ answer: listWith({ id: workspace, role: text }) }),
    "GET /workspaces/{id}": ({ workspace }) => ({ ids: [workspace], answer: { id: workspace } }),
    "GET /workspaces/{id}/members": ({ workspace, user }) => ({
      ids: [workspace],
      answer: listWith({ user_id: user.id, email: user.email, role: "owner" }),
    }),
    "GET /workspaces/{id}/authors": ({ workspace, user }) => ({
      ids: [workspace],
      answer: listWith({ name: user.email }),
    }),
    "GET /workspaces/{id}/spending": ({ workspace, task }) => ({
      ids: [workspace],
      answer: { tasks: listWith({ task_id: task.id, gone: false }) },
    }),
    "POST /evaluation-sessions/{id}/share": ({ run }) => ({
      ids: [run.id],
      answer: { token: text, url: expect.stringContaining("/shared/") },
    }),
    "GET /evaluation-sessions/{id}/share": async (world) => ({
      ids: [world.run.id],
      answer: { token: (await sharedRun(world)).ids[0] },
    }),
    "DELETE /evaluation-sessions/{id}/share": ({ run }) => ({ ids: [run.id] }),
  }),
  ...callsAs("signedIn", {
    "POST /workspaces": () => ({
      body: { id: randomUUID(), name: "Support" },
      bad: { name: " " },
      answer: { name: "Support", role: "owner", personal: false },
    }),
    "PUT /workspaces/{id}": async ({ newWorkspace }) => ({
      ids: [await newWorkspace()],
      body: { name: "Renamed" },
      bad: {},
      answer: { name: "Renamed" },
    }),
    "DELETE /workspaces/{id}": async ({ newWorkspace }) => ({ ids: [await newWorkspace()] }),
    "PUT /workspaces/{id}/members/{user_id}": async (world) => ({
      ids: await withGuest(world),
      body: { role: "editor" },
      bad: { role: "admin" },
      answer: { email: world.admin.email, role: "editor" },
    }),
    "DELETE /workspaces/{id}/members/{user_id}": async (world) => ({ ids: await withGuest(world) }),
    "POST /workspaces/{id}/invitations": async ({ newWorkspace }) => ({
      ids: [await newWorkspace()],
      body: { email: "New@example.test", role: "reviewer" },
      bad: { email: "new" },
      answer: { email: "new@example.test", role: "reviewer", url: text, token: text },
    }),
    "GET /workspaces/{id}/invitations": async ({ user, newWorkspace, newAddress }) => {
      const workspace = await newWorkspace();
      const { url } = await invitation(user, workspace, newAddress());
      return { ids: [workspace], answer: [{ url, expired: false }] };
    },
    "DELETE /workspaces/{id}/invitations/{invitation_id}": async ({ user, newWorkspace, newAddress }) => {
      const workspace = await newWorkspace();
      return { ids: [workspace, (await invitation(user, workspace, newAddress())).id] };
    },
    "POST /invitations/accept": async ({ user, admin }) => {
      const id = await created(admin, "/workspaces", { name: "Theirs" });
      const { token } = await invitation(admin, id, user.email);
      return { body: { token }, bad: {}, answer: { id, role: "editor" } };
    },
    "GET /tasks/{id}/move": async ({ task, newWorkspace }) => ({
      ids: [task.id],
      query: { workspace_id: await newWorkspace() },
      answer: { variants: 1, moved_datasets: listWith({ id: task.datasetId }) },
    }),
    "POST /tasks/{id}/move": async ({ user, newWorkspace }) => {
      const body = { workspace_id: await newWorkspace() };
      return { ids: [await created(user, "/tasks", { name: "Moving" })], body, bad: {}, answer: body };
    },
  }),
];
