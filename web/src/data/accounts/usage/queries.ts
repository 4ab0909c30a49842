import type { AccountSummary, AccountUsage } from "@contract/accounts/account.ts";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../../api.ts";
import { accountKeys } from "./keys.ts";

export function useAccountSummary(): UseQueryResult<AccountSummary | null> {
  return useQuery({
    queryKey: accountKeys.summary,
    queryFn: () => callApi<AccountSummary | null>("GET", "/account/summary"),
  });
}

export function useAccountUsage(): UseQueryResult<AccountUsage> {
  return useQuery({
    queryKey: accountKeys.usage,
    queryFn: () => callApi<AccountUsage>("GET", "/account/usage"),
  });
}
