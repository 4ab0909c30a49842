import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import { isBlankMessage, type Message } from "../../domain/prompts/prompt.ts";
import {
  type SavePrompt,
  type StoredPrompt,
  storedPromptSchema,
} from "../../contract/serving/saved-prompt.ts";
import { sessionPromptSchema } from "../../contract/runs/session.ts";
import { Refusal } from "../../refusal.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { planPrompt } from "../runs/plan-prompt.ts";
import { refuseOwnCode } from "../runs/plan-targets.ts";

interface Source {
  prompt: StoredPrompt;
  run_id?: string;
}

const PLAIN_TEXT = { response_format: "text", response_schema: "", variables: [] };

/** A score belongs to exactly what was run, so the snapshot is saved, whatever else the request holds. */
async function fromConfig(db: Db, configId: string): Promise<Source> {
  const answer = await db.from("run_configs").select("*, run_prompts(*)").eq("id", configId).maybeSingle();
  const config = found(answer, "Configuration");
  refuseOwnCode(config, "saved");
  return { prompt: storedPromptSchema.parse({ ...config.run_prompts, ...config }), run_id: config.run_id };
}

async function fromRequest(db: Db, catalogue: Catalogue, request: SavePrompt): Promise<Source> {
  const { config, task_id, evaluation_session_id: runId } = request;
  const content: Message[] = [{ role: "user", content: request.prompt_content ?? "" }];
  const messages = [request.messages, config?.messages, content].find((given) =>
    given?.some((message) => !isBlankMessage(message)),
  );
  if (!messages) throw new Refusal(400, "Please add at least one message with content before saving.");
  const task = task_id
    ? found(await db.from("tasks").select().eq("id", task_id).maybeSingle(), "Task")
    : PLAIN_TEXT;
  if (runId) found(await db.from("runs").select("id").eq("id", runId).maybeSingle(), "Session");

  const parameters = request.parameters ?? config?.params ?? undefined;
  const asked = sessionPromptSchema.parse({ ...request, ...config, messages, parameters });
  return {
    prompt: storedPromptSchema.parse(planPrompt(asked, 0, task, catalogue)),
    run_id: runId ?? undefined,
  };
}

/** Gives the saved prompt's id. */
export async function savePrompt(db: Db, catalogue: Catalogue, request: SavePrompt): Promise<string> {
  const { id, prompt_title: title, selection_reason, config_id, task_id, make_live } = request;
  const source = config_id ? await fromConfig(db, config_id) : await fromRequest(db, catalogue, request);
  const saved = { ...source, id, title, selection_reason, config_id, task_id, make_live };
  const answer = await db.rpc("save_prompt", { p_saved: asJson(saved) });
  // The id is taken, and not by a prompt that the caller can see.
  if (answer.error?.code === "23505") throw new Refusal(404, "Saved prompt not found");
  return unwrap(answer);
}
