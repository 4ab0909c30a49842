import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { verdict } from "../model-calls.ts";
import { callApi } from "../requests.ts";
import { createTask, numberedRows, runTask, sessionRequest } from "../runs.ts";
import { created } from "./call.ts";

export const MODEL = "gpt-6-luna";
export const MESSAGES = [{ id: "m1", role: "user", content: "Answer: {question}" }];
export const PARAMETERS = { temperature: 0.5, maxTokens: 64, topP: 1, stopSequences: ["END"], seed: 7 };
export const SCHEMA = JSON.stringify({ type: "object", properties: { reply: { type: "string" } } });
export const TOOLS = [{ name: "find_order", description: "Finds one", parameters: { type: "object" } }];
export const KPI = { id: "kpi1", name: "Tone", goal: "Is it polite?", instructions: "Be strict." };
export const VALUES = { question: "Where is my order?" };
export const ECHO = "echo: Answer: Where is my order?";
export const STAMPS = { created_at: "2026-01-02T03:04:05.000Z", updated_at: "2026-01-02T03:04:05.000Z" };

export const text = expect.stringMatching(/\S/);
export const listWith = (fields) => expect.arrayContaining([expect.objectContaining(fields)]);

/** A member who has one of everything, an administrator and a stranger. With a team, the member is its owner. */
export async function seedWorld({ stack, provider, answer }, team?) {
  const admin = await stack.signUp("owner@example.test");
  const user = team?.owner ?? (await stack.signUp("member@example.test"));
  const stranger = await stack.signUp("stranger@example.test");

  const task = await createTask(user, { rows: numberedRows(10) });
  await callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: task.variants[0].id });
  answer({ judge: () => verdict(0.25) });
  const run = await runTask(user, task);

  const small = await createTask(user, { name: "One row", rows: [{ ...VALUES, expected: "On its way" }] });
  const saved = await created(user, "/prompts/saved", { prompt_title: "Reply", messages: MESSAGES });
  await callApi(user, "POST", `/prompts/saved/${saved}/run`, VALUES);
  const newSession = () => created(user, "/evaluation-sessions", sessionRequest(small));

  return {
    stack,
    provider,
    admin,
    user,
    stranger,
    task,
    run,
    small,
    saved,
    /** What the calls that write may change, so that the rest stays as seeded. */
    draft: await createTask(user, { name: "Draft" }),
    dataset: await created(user, "/datasets", { name: "Questions" }),
    workspace: (await callApi(user, "GET", `/tasks/${task.id}`)).workspace_id,
    newSession,
    /** With the team's other members, in their roles. */
    async newWorkspace() {
      const id = await created(user, "/workspaces", { name: "Another" });
      await stack.sql(
        "insert into workspace_members select $1, user_id, role from workspace_members where workspace_id = $2 and role <> 'owner'",
        [id, team?.id ?? null],
      );
      return id;
    },
    newSessionSample: async () =>
      created(user, `/evaluation-sessions/${await newSession()}/add-sample-no-evaluate`, {
        variable_values: VALUES,
      }),
    newAddress: () => `user-${randomUUID()}@example.test`,
  };
}
