import type { PromptReply } from "@contract/assistant/assistant.ts";
import type { Json } from "@domain/database.types.ts";
import type { Message } from "@domain/prompts/prompt.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { variantKeys } from "../tasks/variants/keys.ts";
import {
  firstFreePosition,
  newMessage,
  type Variant,
  type VariantChanges,
} from "../tasks/variants/variant.ts";
import { keepVersion } from "../tasks/variants/versions.ts";
import { useMutation } from "../use-mutation.ts";
import { askAssistant } from "./mutations.ts";

/** Everything of a prompt but its messages. */
export type PromptSettings = Required<Omit<VariantChanges, "messages">>;

interface Replacement {
  replace: string;
  /** When absent, the variant keeps its own. */
  settings?: PromptSettings;
  /** The revision that the user chose to replace. A later one is not overwritten. */
  revision: number;
}

export type Adoption = { messages: Message[] } & (Replacement | { addWith: PromptSettings; name?: string });

function columnsOf(settings: PromptSettings): PromptSettings {
  const { provider, model, parameters, tools, response_format, response_schema } = settings;
  return { provider, model, parameters, tools, response_format, response_schema };
}

async function placeFor(taskId: string, adoption: Adoption): Promise<object> {
  if ("replace" in adoption) {
    // So that the history can bring back what is replaced.
    await keepVersion(adoption.replace);
    return adoption.settings ? columnsOf(adoption.settings) : {};
  }
  const taken = unwrap(await supabase().from("variants").select("position").eq("task_id", taskId));
  return { ...columnsOf(adoption.addWith), name: adoption.name, position: firstFreePosition(taken) };
}

/** Answers the variant's id. */
async function adoptPrompt(taskId: string, adoption: Adoption): Promise<string> {
  await saveDraftsOrThrow();
  const messages = adoption.messages.map((message) => ({ ...message, id: newMessage(message.role).id }));
  const changes = { ...(await placeFor(taskId, adoption)), messages } as NonNullable<Json>;
  const target = "replace" in adoption && { p_variant: adoption.replace, p_revision: adoption.revision };
  const saved = await supabase().rpc("save_variant", { p_task: taskId, p_changes: changes, ...target });
  // Also after a refusal, which means that the variant has changed.
  await queryClient.invalidateQueries({ queryKey: variantKeys.ofTask(taskId) });
  return (unwrap(saved) as { id: string }).id;
}

/** Makes the assistant's messages those of a variant, or of a new one. */
export function useAdoptPrompt(taskId: string): UseMutationResult<string, Error, Adoption> {
  return useMutation({
    meta: { failure: "Failed to save prompt" },
    mutationFn: (adoption: Adoption) => adoptPrompt(taskId, adoption),
  });
}

/** Adds an alternative to the given variant, with that variant's model and parameters. */
export function useAddAlternative(): UseMutationResult<{ id: string; simulated: boolean }, Error, Variant> {
  return useMutation({
    meta: { failure: "Failed to generate alternative prompt." },
    mutationFn: async (base: Variant) => {
      const reply = await askAssistant<PromptReply>(base.task_id, "prompt", { messages: base.messages });
      const id = await adoptPrompt(base.task_id, { messages: reply.prompt_variant.messages, addWith: base });
      return { id, simulated: reply.simulated };
    },
  });
}
