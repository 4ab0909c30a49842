import { expect } from "vitest";
import { callsAs } from "./call.ts";
import { listWith, text } from "./world.ts";

const chart = () => ({ answer: listWith({ date: text, count: expect.any(Number) }) });

export const ADMIN_CALLS = callsAs("admin", {
  "GET /activity_chart_data": chart,
  "GET /unique_users_chart_data": chart,
  "GET /user_stats_table": ({ user }) => ({
    query: { search: user.email, limit: "5", offset: "0" },
    answer: [{ user_email: user.email, package: "free" }],
  }),
  "GET /api_call_logs": ({ user }) => ({
    query: { limit: "1000", offset: "0" },
    answer: listWith({ user_email: user.email, endpoint_path: text }),
  }),
  "POST /invite": ({ newAddress }) => ({
    body: { email: newAddress() },
    bad: { email: "nobody" },
    answer: { message: "Invitation sent successfully!" },
  }),
  "POST /delete-user": async ({ stack }) => ({
    body: { email: (await stack.signUp()).email },
    bad: {},
    answer: { message: "User deleted successfully!" },
  }),
  "PUT /users/{id}/limits": ({ stranger }) => ({
    ids: [stranger.id],
    owned: false,
    body: { package: "free", limit_override: 7 },
    bad: { package: "gold", limit_override: null },
    answer: { message: "Limits saved." },
  }),
  "POST /models": () => {
    const id = `model-${crypto.randomUUID()}`;
    const prices = [{ effective_from: "2026-01-01", input: 1, output: 2, long_context_above: 1000 }];
    return {
      body: { provider: "local", id, name: "Small", shutdown_date: "2030-01-01", successor: "large", prices },
      bad: { provider: "local", id },
      answer: { id, prices },
    };
  },
});
