import { QueryClient } from "@tanstack/react-query";
import { isTransient } from "./request-error.ts";

declare module "@tanstack/react-query" {
  interface Register {
    /** `failure` heads the toast of a failed mutation. Without it, the screen shows the error itself. */
    mutationMeta: { failure?: string };
  }
}

// The server is often on this machine, so the browser's idea of being offline says nothing about it.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: (failures, error) => failures < 2 && isTransient(error) },
    mutations: { networkMode: "always" },
  },
});

/** Writes what the server has just confirmed, first dropping any fetch that may have read the old state. */
export async function updateCached<Data>(
  queryKey: readonly unknown[],
  update: (cached: Data) => Data,
): Promise<void> {
  const wasFetching = queryClient.isFetching({ queryKey }) > 0;
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueriesData<Data>({ queryKey }, (cached) =>
    cached === undefined ? cached : update(cached),
  );
  if (wasFetching) void queryClient.invalidateQueries({ queryKey });
}

export function replaceById<Item extends { id: string }>(items: Item[], item: Item): Item[] {
  return items.map((other) => (other.id === item.id ? item : other));
}
