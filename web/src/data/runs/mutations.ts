import type { CreateSessionInput, Session } from "@domain/session.ts";
import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { flushDrafts } from "../drafts/registry.ts";
import { queryClient } from "../query-client.ts";
import { runKeys } from "./keys.ts";

export type RunCommand = "start" | "cancel" | "resume" | "retry-failed";

function command(runId: string, name: RunCommand): Promise<Session> {
  return callApi<Session>("POST", `/evaluation-sessions/${runId}/${name}`);
}

/** Saves waiting edits first, since the run takes its copy of the samples from the server. */
export function useStartNewRun(): UseMutationResult<Session, Error, CreateSessionInput> {
  return useMutation({
    mutationFn: async (input: CreateSessionInput) => {
      const unsaved = await flushDrafts();
      if (unsaved !== null) throw new Error(unsaved);
      const session = await callApi<Session>("POST", "/evaluation-sessions", input);
      return command(session.id, "start");
    },
    onSettled: () => void queryClient.invalidateQueries({ queryKey: runKeys.lists }),
  });
}

export function useRunCommand(runId: string): UseMutationResult<Session, Error, RunCommand> {
  return useMutation({
    meta: { failure: "Failed to update evaluation session" },
    mutationFn: (name: RunCommand) => command(runId, name),
    onSettled: async () => {
      await queryClient.invalidateQueries({ queryKey: runKeys.progress(runId) });
      // A quick retry can end with the counters where they began, which polling would not notice.
      await queryClient.invalidateQueries({ queryKey: runKeys.outcome(runId) });
    },
  });
}
