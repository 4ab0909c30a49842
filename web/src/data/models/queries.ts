import { guessRules, type Model } from "@domain/models/model.ts";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { queryClient } from "../query-client.ts";

export const modelKeys = { all: ["models"] as const };

function builtIn(id: string): Model {
  return {
    id,
    name: id,
    provider: "openai",
    provider_name: "OpenAI",
    default: false,
    simulated: false,
    catalogued: true,
    shutdown_date: null,
    successor: null,
    price: null,
    rules: guessRules(id),
  };
}

const BUILT_IN_DEFAULT: Model = { ...builtIn("gpt-6-luna"), default: true };
const BUILT_IN_MODELS = [
  BUILT_IN_DEFAULT,
  ...["gpt-4o", "gpt-4o-mini", "gpt-4.1", "gpt-4.1-mini", "gpt-5", "gpt-5-mini"].map(builtIn),
];

const modelsQuery = queryOptions({
  queryKey: modelKeys.all,
  queryFn: () => callApi<Model[]>("GET", "/llm-models"),
  staleTime: 5 * 60_000,
});

export interface Models {
  /** Undefined while loading; a built-in list when the server's could not be read. */
  models: Model[] | undefined;
  error: Error | null;
  refetch: () => unknown;
}

export function useModels(): Models {
  const { data, error, refetch } = useQuery(modelsQuery);
  return { models: data ?? (error ? BUILT_IN_MODELS : undefined), error, refetch };
}

export async function fetchDefaultModel(): Promise<Model> {
  const models = await queryClient.query(modelsQuery).catch(() => BUILT_IN_MODELS);
  return models.find((model) => model.default) ?? BUILT_IN_DEFAULT;
}
