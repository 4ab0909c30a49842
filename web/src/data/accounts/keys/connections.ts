import type { ConnectionChange, ConnectionTest, ProviderConnection } from "@domain/models/provider.ts";
import { type UseMutationResult, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../../api.ts";
import { modelKeys } from "../../models/queries.ts";
import { queryClient } from "../../query-client.ts";
import { useMutation } from "../../use-mutation.ts";
import { apiKeyKeys } from "./keys.ts";

const PATH = "/provider-connections";

type ConnectionInput = ConnectionChange & { provider: string };

export function useConnections(): UseQueryResult<ProviderConnection[]> {
  return useQuery({
    queryKey: apiKeyKeys.connections,
    queryFn: () => callApi<ProviderConnection[]>("GET", PATH),
  });
}

function reloadModels(): void {
  void queryClient.invalidateQueries({ queryKey: modelKeys.all });
}

function reload(): Promise<void> {
  reloadModels();
  return queryClient.invalidateQueries({ queryKey: apiKeyKeys.connections });
}

export function useSaveConnection(): UseMutationResult<ProviderConnection, Error, ConnectionInput> {
  return useMutation({
    mutationFn: ({ provider, ...change }: ConnectionInput) =>
      callApi<ProviderConnection>("PUT", `${PATH}/${provider}`, change),
    onSuccess: reload,
    // The typed key must not linger in the cache.
    gcTime: 0,
  });
}

export function useTestConnection(): UseMutationResult<ConnectionTest, Error, ConnectionInput> {
  return useMutation({
    mutationFn: ({ provider, ...change }: ConnectionInput) =>
      callApi<ConnectionTest>("POST", `${PATH}/${provider}/test`, change),
    onSuccess: reloadModels,
    gcTime: 0,
  });
}

export function useRemoveConnection(): UseMutationResult<unknown, Error, string> {
  return useMutation({
    meta: { failure: "Failed to remove the connection" },
    mutationFn: (provider: string) => callApi("DELETE", `${PATH}/${provider}`),
    onSettled: reload,
  });
}
