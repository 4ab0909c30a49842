import { sightProblem, type UsedFile } from "../../domain/attachments/file-facts.ts";
import { fileTokens } from "../../domain/attachments/file-tokens.ts";
import { filesIn } from "../../domain/conversations/sent-message.ts";
import type { ModelRules } from "../../domain/models/model.ts";
import type { WholeRequest } from "../../llm/request-body.ts";
import type { Connection } from "../../llm/connection.ts";
import { baseModelOf, rulesFor } from "../../llm/dialect.ts";
import { listingOf } from "../../llm/live-models.ts";
import { buildRequest, inputTokenBound, type Question } from "../../llm/request.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import { findFiles, usedFiles } from "../attachments/find-files.ts";
import { loadFiles } from "../attachments/load-files.ts";

/** A question whose files are known to exist and to fit in one call. */
export interface CheckedQuestion {
  question: Question;
  workspaceId: string;
  files: UsedFile[];
}

export async function checkQuestion(
  { service }: Runtime,
  workspaceId: string,
  question: Question,
): Promise<CheckedQuestion> {
  const parts = filesIn(question.messages);
  return { question, workspaceId, files: usedFiles(parts, await findFiles(service, workspaceId, parts)) };
}

interface PreparedCall {
  /** In tokens. */
  inputBound: number;
  /** Reads the files, so it waits until the call is sure to be made. */
  request: () => Promise<WholeRequest>;
}

export async function prepareCall(
  runtime: Runtime,
  { question, workspaceId, files }: CheckedQuestion,
  { connection, model, catalogued }: { connection: Connection; model: string; catalogued?: ModelRules },
): Promise<PreparedCall> {
  const listing = await listingOf(connection, model);
  const build = (asked: Question): WholeRequest =>
    buildRequest(asked, connection, model, catalogued, listing);
  const text = build(question);
  const inputBound = inputTokenBound(text) + fileTokens(baseModelOf(connection, model), files).most;
  if (files.length === 0) return { inputBound, request: () => Promise.resolve(text) };

  const rules = rulesFor(connection, model, catalogued, listing);
  const problem = sightProblem(model, rules, files);
  if (problem) throw new Refusal(400, problem);
  return {
    inputBound,
    request: async () => build(await loadFiles(runtime, workspaceId, question, files, rules)),
  };
}
