import type { PromptReply } from "@domain/assistant.ts";
import type { Json } from "@domain/database.types.ts";
import { isBlankMessage, type Message } from "@domain/prompt.ts";
import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { variantKeys } from "../variants/keys.ts";
import { firstFreePosition, newMessage, type Variant, type VariantChanges } from "../variants/variant.ts";
import { keepVersion } from "../variants/versions.ts";
import { askAssistant } from "./mutations.ts";

/** Everything of a prompt but its messages. */
export type PromptSettings = Required<Omit<VariantChanges, "messages">>;

export type Adoption = { messages: Message[] } & ({ replace: string } | { addWith: PromptSettings });

async function placeFor(taskId: string, adoption: Adoption): Promise<object> {
  if ("replace" in adoption) {
    // So that the history can bring back what is replaced.
    await keepVersion(adoption.replace);
    return {};
  }
  const { provider, model, parameters, tools, response_format, response_schema } = adoption.addWith;
  const taken = unwrap(await supabase().from("variants").select("position").eq("task_id", taskId));
  return {
    provider,
    model,
    parameters,
    tools,
    response_format,
    response_schema,
    position: firstFreePosition(taken),
  };
}

async function adoptPrompt(taskId: string, adoption: Adoption): Promise<void> {
  await saveDraftsOrThrow();
  const messages = adoption.messages.map((message) => ({ ...message, id: newMessage(message.role).id }));
  const changes = { ...(await placeFor(taskId, adoption)), messages } as NonNullable<Json>;
  const p_variant = "replace" in adoption ? adoption.replace : undefined;
  unwrap(await supabase().rpc("save_variant", { p_task: taskId, p_variant, p_changes: changes }));
  await queryClient.invalidateQueries({ queryKey: variantKeys.ofTask(taskId) });
}

/** Makes the assistant's messages those of a variant, or of a new one. */
export function useAdoptPrompt(taskId: string): UseMutationResult<void, Error, Adoption> {
  return useMutation({
    meta: { failure: "Failed to save prompt" },
    mutationFn: (adoption: Adoption) => adoptPrompt(taskId, adoption),
  });
}

export function hasText({ messages }: Pick<Variant, "messages">): boolean {
  return !messages.every(isBlankMessage);
}

/** Adds an alternative to the given variant, with that variant's model and parameters. */
export function useAddAlternative(): UseMutationResult<PromptReply, Error, Variant> {
  return useMutation({
    meta: { failure: "Failed to generate alternative prompt." },
    mutationFn: async (base: Variant) => {
      const reply = await askAssistant<PromptReply>(base.task_id, "prompt", { messages: base.messages });
      await adoptPrompt(base.task_id, { messages: reply.prompt_variant.messages, addWith: base });
      return reply;
    },
  });
}
