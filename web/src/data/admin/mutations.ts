import type { AccountTerms, CatalogueEntry, SettingsChange } from "@contract/accounts/admin.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callFunction } from "../api.ts";
import { modelKeys } from "../models/queries.ts";
import { queryClient } from "../query-client.ts";
import { useMutation } from "../use-mutation.ts";
import { adminKeys } from "./keys.ts";

type Command<Input> = UseMutationResult<unknown, Error, Input>;

/** Every command shows in the log and most change a list, so all that is on screen is read again. */
function useCommand<Input>(failure: string, send: (input: Input) => Promise<unknown>): Command<Input> {
  return useMutation({
    meta: { failure },
    mutationFn: send,
    onSettled: async () => {
      void queryClient.invalidateQueries({ queryKey: modelKeys.all });
      await queryClient.invalidateQueries({ queryKey: adminKeys.all });
    },
  });
}

export function useInviteUser(): Command<string> {
  return useCommand("Failed to send invite", (email) => callFunction("POST", "admin/invite", { email }));
}

export function useDeleteUser(): Command<string> {
  return useCommand("Failed to delete user", (email) => callFunction("POST", "admin/delete-user", { email }));
}

export function useDecideUpgrade(): Command<{ id: string; decision: "approve" | "decline" }> {
  return useCommand("Failed to answer the request", ({ id, decision }) =>
    callFunction("POST", `admin/upgrade-requests/${id}/${decision}`),
  );
}

export function useSetAccountTerms(userId: string): Command<AccountTerms> {
  return useCommand("Failed to save the limits", (terms) =>
    callFunction("PUT", `admin/users/${userId}/limits`, terms),
  );
}

export function useChangeSettings(): Command<SettingsChange> {
  return useCommand("Failed to save the settings", (change) => callFunction("PUT", "admin/settings", change));
}

export function useSaveModel(isNew: boolean): Command<CatalogueEntry> {
  return useCommand("Failed to save the model", (entry) =>
    callFunction(isNew ? "POST" : "PUT", "admin/models", entry),
  );
}

export function useRemoveModel(): Command<CatalogueEntry> {
  return useCommand("Failed to remove the model", ({ provider, id }) =>
    callFunction("DELETE", `admin/models?${new URLSearchParams({ provider, id })}`),
  );
}
