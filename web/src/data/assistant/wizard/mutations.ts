import type { Wizard } from "@contract/assistant/wizard.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../../api.ts";
import { supabase } from "../../client.ts";
import { saveDraftsOrThrow } from "../../drafts/registry.ts";
import { queryClient } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { useMutation } from "../../use-mutation.ts";
import { wizardKey } from "./queries.ts";

export const WIZARD_FAILED = "Failed during automatic task creation.";

export function useStartWizard(): UseMutationResult<Wizard, Error, string> {
  return useMutation({
    meta: { failure: WIZARD_FAILED },
    mutationFn: (prompt: string) => callApi<Wizard>("POST", "/wizards", { prompt }),
  });
}

export function useRetryWizard(id: string): UseMutationResult<Wizard, Error, void> {
  return useMutation({
    meta: { failure: WIZARD_FAILED },
    mutationFn: async () => {
      await saveDraftsOrThrow();
      return callApi<Wizard>("POST", `/wizards/${id}/retry`);
    },
    onSuccess: (wizard) => queryClient.setQueryData(wizardKey({ id }), wizard),
  });
}

/** No further step starts. What the wizard has made stays. */
export function useDiscardWizard(id: string): UseMutationResult<void, Error, void> {
  return useMutation({
    meta: { failure: "Failed to start over" },
    mutationFn: async () => {
      unwrap(await supabase().from("wizards").delete().eq("id", id));
    },
  });
}

/** The server has written a task behind this browser's back. */
export function forgetCachedContent(): void {
  void queryClient.invalidateQueries({ refetchType: "none" });
}
