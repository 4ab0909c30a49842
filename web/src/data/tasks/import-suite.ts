import type { Suite, SuiteModel } from "@domain/suites/suite.ts";
import { LONGEST_PROMPT_NAME } from "@domain/tasks/task-fields.ts";
import { truncate } from "@domain/text.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { importInto } from "../datasets/transfer.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import { refreshTaskLists } from "./mutations.ts";

/** Each prompt on each model. */
function variantsOf({ prompts, models }: Suite): Array<Record<string, unknown>> {
  const each: Array<Partial<SuiteModel>> = models.length > 0 ? models : [{}];
  return prompts.flatMap(({ label, messages }) =>
    each.map(({ provider, model, label: modelLabel = model, parameters, output_schema }) => ({
      name: truncate(each.length > 1 ? `${label} · ${modelLabel ?? ""}` : label, LONGEST_PROMPT_NAME),
      messages,
      provider,
      model,
      parameters,
      ...(output_schema && { outputSchema: output_schema, useSchema: true }),
    })),
  );
}

async function fillTask(taskId: string, suite: Suite): Promise<void> {
  for (const variant of variantsOf(suite)) await callApi("POST", `/tasks/${taskId}/variants`, variant);
  const own = await supabase().from("datasets").select("id").eq("task_id", taskId).single();
  await importInto(unwrap(own).id, { table: suite.table, replace: true });
}

/** Gives the new task's id. A task that cannot be made whole is taken away again. */
export function useImportSuite(): UseMutationResult<string, Error, Suite> {
  return useMutation({
    meta: { failure: "Failed to import the suite" },
    gcTime: 0,
    mutationFn: async (suite: Suite) => {
      const { id } = await callApi<{ id: string }>("POST", "/tasks", {
        name: suite.name,
        kpis: suite.evaluators,
      });
      try {
        await fillTask(id, suite);
        return id;
      } catch (error) {
        await callApi("DELETE", `/tasks/${id}`).catch(() => undefined);
        throw error;
      }
    },
    onSettled: refreshTaskLists,
  });
}
