import type { StoredPrompt } from "@contract/serving/saved-prompt.ts";
import { promptSchema } from "@domain/prompts/prompt.ts";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { unwrap } from "../../request-error.ts";
import { isId } from "../../tables.ts";
import { runKeys } from "../keys.ts";

async function fetchConfigPrompt(configId: string): Promise<StoredPrompt | null> {
  if (!isId(configId)) return null;
  const config = unwrap(
    await supabase()
      .from("run_configs")
      .select("provider, model, parameters, run_prompts(messages, tools, response_format, response_schema)")
      .eq("id", configId)
      .maybeSingle(),
  );
  if (!config) return null;
  const { provider, model, parameters, run_prompts: prompt } = config;
  return { provider, model, ...promptSchema.parse({ ...prompt, parameters }) };
}

/** What a configuration of any run sends. Null when its run is gone. */
export function useConfigPrompt(configId: string): UseQueryResult<StoredPrompt | null> {
  return useQuery({
    queryKey: runKeys.configPrompt(configId),
    queryFn: () => fetchConfigPrompt(configId),
    staleTime: Infinity,
  });
}
