import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { distinctNames } from "../../domain/datasets/distinct-names.ts";
import { fillPrompt } from "../../domain/conversations/fill-prompt.ts";
import { transcriptOf } from "../../domain/conversations/steps.ts";
import { fixedPromptSchema } from "../../domain/prompts/prompt.ts";
import { rowValuesSchema, storedResultSchema, type StoredScore } from "../../domain/runs/run-rows.ts";
import {
  resultSchema,
  type SessionResult,
  type SessionSample,
  sessionSampleSchema,
} from "../../contract/runs/session-result.ts";
import { type Page, pageArguments, type PageQuery, readPage } from "../../http/paging.ts";
import { Refusal } from "../../refusal.ts";

const ONE = { limit: 1, offset: 0 };

const listedResultSchema = storedResultSchema.extend({
  prompt_id: z.string(),
  variable_values: rowValuesSchema,
  ...fixedPromptSchema.pick({ messages: true, variable_types: true }).shape,
});
type ListedResult = z.infer<typeof listedResultSchema>;

function promptText(stored: ListedResult): string {
  const sent = fillPrompt(stored, stored.variable_values).messages;
  return sent.map(({ role, content }) => (sent.length > 1 ? `${role}: ${content}` : content)).join("\n\n");
}

function byName(scores: StoredScore[], value: (score: StoredScore) => unknown): object {
  const distinct = distinctNames();
  return Object.fromEntries(scores.map((score) => [distinct(score.name), value(score)]));
}

function toResult(stored: ListedResult): SessionResult {
  return resultSchema.parse({
    ...stored,
    session_id: stored.run_id,
    sample_id: stored.row_id,
    prompt: stored.imported ? stored.prompt : promptText(stored),
    actual_output: stored.output,
    transcript: stored.steps && transcriptOf(stored, stored.variable_values, stored.steps),
    kpi_results: byName(stored.scores, (score) => score),
    llm_cost: stored.cost,
    llm_latency: stored.latency_ms,
    judge_costs: byName(stored.scores, ({ cost }) => cost),
    judge_latencies: byName(stored.scores, ({ latency_ms }) => latency_ms),
  });
}

export async function listResults(
  db: Db,
  page: PageQuery,
  scope: { p_run?: string; p_row?: string; p_result?: string },
): Promise<Page<SessionResult>> {
  const answer = await db.rpc("list_results", { ...pageArguments(page), ...scope });
  const { total, items } = readPage(listedResultSchema, unwrap(answer));
  return { total, items: items.map(toResult) };
}

export async function listSessionSamples(
  db: Db,
  page: PageQuery,
  scope: { p_task?: string; p_run?: string; p_row?: string },
): Promise<Page<SessionSample>> {
  const answer = await db.rpc("list_run_rows", { ...pageArguments(page), ...scope });
  return readPage(sessionSampleSchema, unwrap(answer));
}

function only<Item>({ items: [item] }: Page<Item>, name: string): Item {
  if (item === undefined) throw new Refusal(404, `${name} not found`);
  return item;
}

export async function readResult(db: Db, id: string): Promise<SessionResult> {
  return only(await listResults(db, ONE, { p_result: id }), "Result");
}

export async function readSessionSample(db: Db, id: string): Promise<SessionSample> {
  return only(await listSessionSamples(db, ONE, { p_row: id }), "Sample");
}
