import { afterAll, beforeEach } from "vitest";
import { DEFAULT_PARAMETERS } from "../../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { callModel } from "../../../supabase/functions/_shared/llm/call-model.ts";
import { ownConnection } from "../../../supabase/functions/_shared/llm/own-connection.ts";
import { buildRequest } from "../../../supabase/functions/_shared/llm/request.ts";
import {
  blankConnection,
  changeConnection,
} from "../../../supabase/functions/_shared/services/models/change-connection.ts";
import { functionSettings } from "../function-settings.ts";
import { DIALECTS } from "./dialects.ts";
import { startDialect } from "./server.ts";

const settings = functionSettings({ ASSAY_ALLOW_PRIVATE_URLS: "loopback" });
const HOLDER = { workspace_id: "workspace", user_id: "user" };
const EXTRA_FIELDS = {
  azure: { models: [{ id: "support", base_model: "gpt-6-luna" }, { id: "unnamed" }] },
  anthropic: { anthropic_workspace: "wrkspc_1" },
};

export const messages = [{ role: "user", content: "Answer in JSON." }];

export const standIns = {};

/** Starts a stand-in for each dialect, for the length of one test file. Files share this module. */
export async function useDialects() {
  for (const name of Object.keys(DIALECTS)) standIns[name] = await startDialect(name);
  afterAll(() => Promise.all(Object.values(standIns).map((standIn) => standIn.close())));
  beforeEach(() => {
    for (const standIn of Object.values(standIns)) Object.assign(standIn, { reply: undefined, requests: [] });
  });
}

export async function connect(dialect, key = standIns[dialect].apiKey) {
  const change = { key, base_url: standIns[dialect].url, ...EXTRA_FIELDS[dialect] };
  return ownConnection(
    settings,
    await changeConnection(settings, blankConnection(settings, HOLDER, dialect), change),
  );
}

export function ask(connection, model, question = {}, onText = undefined) {
  const asked = {
    messages,
    parameters: DEFAULT_PARAMETERS,
    tools: [],
    format: { type: "text" },
    ...question,
  };
  const lease = { id: "lease", connection, inputBound: 400, outputBound: 512 };
  return callModel(lease, buildRequest(asked, connection, model), 30, onText);
}
