import type { AccountSummary } from "@contract/accounts/account.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../../api.ts";
import { updateCached } from "../../query-client.ts";
import { useMutation } from "../../use-mutation.ts";
import { accountKeys } from "./keys.ts";

export function useRequestUpgrade(): UseMutationResult<AccountSummary, Error, void> {
  return useMutation({
    meta: { failure: "Failed to request the upgrade" },
    mutationFn: () => callApi<AccountSummary>("POST", "/account/upgrade"),
    onSuccess: (summary) => updateCached(accountKeys.summary, () => summary),
  });
}
