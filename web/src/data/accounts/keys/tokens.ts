import type { CreatedToken, PlatformToken, Token, TokenFields } from "@contract/accounts/token.ts";
import { type UseMutationResult, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../../api.ts";
import { queryClient } from "../../query-client.ts";
import { useMutation } from "../../use-mutation.ts";
import { apiKeyKeys } from "./keys.ts";

export function usePlatformToken(): UseQueryResult<PlatformToken> {
  return useQuery({
    queryKey: apiKeyKeys.platformToken,
    queryFn: () => callApi<PlatformToken>("GET", "/api-keys/platform"),
  });
}

export function useRefreshPlatformToken(): UseMutationResult<PlatformToken, Error, void> {
  return useMutation({
    meta: { failure: "Failed to refresh the token" },
    mutationFn: () => callApi<PlatformToken>("POST", "/api-keys/platform/refresh"),
    // Also after a failure: the old token may have ended though the answer was lost.
    onSettled: () => queryClient.invalidateQueries({ queryKey: apiKeyKeys.platformToken }),
  });
}

export function useTokens(): UseQueryResult<Token[]> {
  return useQuery({ queryKey: apiKeyKeys.tokens, queryFn: () => callApi<Token[]>("GET", "/api-keys") });
}

function reloadTokens(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: apiKeyKeys.tokens });
}

export function useCreateToken(): UseMutationResult<CreatedToken, Error, TokenFields> {
  return useMutation({
    meta: { failure: "Failed to create the token" },
    mutationFn: (fields: TokenFields) => callApi<CreatedToken>("POST", "/api-keys", fields),
    onSuccess: reloadTokens,
    gcTime: 0,
  });
}

export function useUpdateToken(id: string): UseMutationResult<Token, Error, TokenFields> {
  return useMutation({
    meta: { failure: "Failed to update the token" },
    mutationFn: (fields: TokenFields) => callApi<Token>("PUT", `/api-keys/${id}`, fields),
    onSuccess: reloadTokens,
  });
}

export function useRevokeToken(): UseMutationResult<unknown, Error, string> {
  return useMutation({
    meta: { failure: "Failed to revoke the token" },
    mutationFn: (id: string) => callApi("DELETE", `/api-keys/${id}`),
    onSettled: reloadTokens,
  });
}
