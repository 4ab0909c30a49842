import type { PromptAnswer } from "@contract/serving/prompt-answer.ts";
import type { RowValues } from "@domain/prompts/prompt.ts";
import type { EvaluatedSample } from "@contract/runs/session-result.ts";
import type { CreateSessionInput, Session } from "@contract/runs/session.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { streamApi, type StreamListener } from "../event-stream.ts";
import { queryClient } from "../query-client.ts";
import { RequestError, unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import { runKeys } from "./keys.ts";
import { refreshRun } from "./refresh.ts";

export type CommandName = "start" | "cancel" | "resume" | "retry-failed" | "rescore" | "undo-rescore";

interface RunCommand {
  name: CommandName;
  /** A new cost cap, for a command that spends. */
  max_cost?: number;
}

function command(runId: string, { name, ...body }: RunCommand): Promise<Session> {
  return callApi<Session>("POST", `/evaluation-sessions/${runId}/${name}`, body);
}

function refreshLists(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: runKeys.lists });
}

/** Saves waiting edits first, since the run takes its copy of the samples from the server. */
async function createRun(input: CreateSessionInput): Promise<Session> {
  await saveDraftsOrThrow();
  return callApi<Session>("POST", "/evaluation-sessions", input);
}

export function useCreateRun(): UseMutationResult<Session, Error, CreateSessionInput> {
  return useMutation({
    meta: { failure: "Failed to create evaluation session" },
    mutationFn: createRun,
    onSuccess: refreshLists,
  });
}

export function useStartNewRun(): UseMutationResult<Session, Error, CreateSessionInput> {
  return useMutation({
    mutationFn: async (input: CreateSessionInput) => command((await createRun(input)).id, { name: "start" }),
    onSettled: () => void refreshLists(),
  });
}

/** Gives "over-cap" when the present cost cap is in the way, which calls for a question and not for an error. */
export function useRunCommand(runId: string): UseMutationResult<Session | "over-cap", Error, RunCommand> {
  return useMutation({
    meta: { failure: "Failed to update evaluation session" },
    mutationFn: (given: RunCommand) =>
      command(runId, given).catch((error: unknown) => {
        const isOverCap = error instanceof RequestError && error.code === "run_cap_reached";
        if (isOverCap && given.max_cost === undefined) return "over-cap" as const;
        throw error;
      }),
    onSettled: () => refreshRun(runId),
  });
}

export function useDeleteRun(runId: string): UseMutationResult<unknown, Error, void> {
  return useMutation({
    meta: { failure: "Failed to delete evaluation session" },
    mutationFn: async () => unwrap(await supabase().rpc("delete_run", { p_run: runId })),
    onSuccess: () => queryClient.removeQueries({ queryKey: runKeys.progress(runId) }),
    onSettled: refreshLists,
  });
}

interface Comment {
  text: string;
  /** The comment that it is meant to replace. If a colleague has changed that since, it is refused. */
  seen: string;
}

export function useCommentResult(
  runId: string,
  resultId: string,
): UseMutationResult<unknown, Error, Comment> {
  return useMutation({
    meta: { failure: "Failed to update evaluation result" },
    mutationFn: async ({ text, seen }: Comment) =>
      unwrap(await supabase().rpc("comment_result", { p_result: resultId, p_comments: text, p_seen: seen })),
    onSettled: () => queryClient.invalidateQueries({ queryKey: runKeys.outcome(runId) }),
  });
}

/** Adds a sample to the run, and waits for its results. */
export function useEvaluateRow(runId: string): UseMutationResult<EvaluatedSample, Error, RowValues> {
  return useMutation({
    mutationFn: (variable_values: RowValues) =>
      callApi<EvaluatedSample>("POST", `/evaluation-sessions/${runId}/add-sample-and-evaluate`, {
        variable_values,
      }),
    onSettled: () => refreshRun(runId),
  });
}

interface ConfigCall {
  config_id: string;
  variable_values: RowValues;
  listener: StreamListener;
}

export function useRunConfig(runId: string): UseMutationResult<PromptAnswer, Error, ConfigCall> {
  return useMutation({
    mutationFn: ({ listener, ...body }: ConfigCall) =>
      streamApi<PromptAnswer>(`/evaluation-sessions/${runId}/run-prompt?stream=true`, body, listener),
  });
}
