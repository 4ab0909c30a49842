import { expect } from "vitest";
import { callApi } from "../requests.ts";
import { callsAs, created } from "./call.ts";
import { listWith, MODEL, text } from "./world.ts";

const masked = ({ apiKey }) => expect.not.stringContaining(apiKey);

/** Only the ids "local" and "openai" are used: both lead to the test provider, and other vendors' do not. */
const connection = ({ provider }) => ({
  ids: ["local"],
  owned: false,
  body: {
    name: "Local",
    base_url: provider.url,
    key: provider.apiKey,
    enabled: true,
    concurrency: 4,
    models: [{ id: "small", base_model: MODEL }],
  },
  bad: { base_url: "not a URL" },
});

export const ACCOUNT_CALLS = [
  ...callsAs("anyone", {
    "GET /health": () => ({ answer: { status: "ok" } }),
    "GET /sign-up": () => ({ answer: { invite_only: false } }),
    "POST /password-link": () => ({
      body: { token: "unknown", type: "invite" },
      bad: { token: "" },
      answer: { email: null },
    }),
  }),
  ...callsAs("token", {
    "GET /llm-models": () => ({ answer: listWith({ id: MODEL, name: text, provider: "openai" }) }),
    "GET /account/summary": () => ({ answer: { account_type: "user", package: "free", cost_limit: 5 } }),
    "GET /account/usage": () => ({ answer: { models: listWith({ model: MODEL, payer: "platform" }) } }),
    "POST /account/upgrade": () => ({ answer: { upgrade_request: "pending" } }),
  }),
  ...callsAs("signedIn", {
    "GET /api-keys/platform": () => ({ answer: { bearer_token: text } }),
    "POST /api-keys/platform/refresh": () => ({ answer: { bearer_token: text } }),
    "POST /api-keys": () => ({
      body: { name: "App", scope: "run" },
      bad: { scope: "everything" },
      answer: { name: "App", scope: "run", token: text },
    }),
    "GET /api-keys": () => ({ answer: listWith({ scope: "run", masked_token: text }) }),
    "PUT /api-keys/{id}": async ({ user }) => ({
      ids: [await created(user, "/api-keys", {})],
      body: { name: "Renamed", scope: "run" },
      bad: { name: "" },
      answer: { name: "Renamed", scope: "run" },
    }),
    "DELETE /api-keys/{id}": async ({ user }) => ({ ids: [await created(user, "/api-keys", {})] }),
    "POST /api-keys/openai": ({ provider }) => ({
      body: { key: provider.apiKey, active: false },
      bad: { key: 7 },
      answer: { openai_api_key: masked(provider), active: false },
    }),
    "GET /api-keys/openai": ({ provider }) => ({ answer: { openai_api_key: masked(provider) } }),
    "PUT /provider-connections/{provider}": (world) => ({
      ...connection(world),
      answer: { provider: "local", saved: true, masked_key: masked(world.provider) },
    }),
    "POST /provider-connections/{provider}/test": (world) => ({ ...connection(world), answer: { ok: true } }),
    "GET /provider-connections": () => ({ answer: listWith({ provider: "openai" }) }),
    "DELETE /provider-connections/{provider}": async (world) => {
      await callApi(world.user, "PUT", "/provider-connections/local", connection(world).body);
      return { ids: ["local"] };
    },
  }),
];
