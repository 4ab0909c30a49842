import { variantLabel, type RowValues } from "@domain/prompts/prompt.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { readVariables, type Variable } from "@domain/prompts/variable.ts";
import { useState } from "react";
import { z } from "zod";
import { readStored, writeStored } from "@/data/stored.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { useRunOnce } from "@/data/tasks/variants/run-once.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import type { PromptProgress } from "@/ui/prompts/prompt-output.tsx";
import { defaultValues } from "@/ui/editors/row-fields.tsx";
import { columnsNeededBy, toPromptRequest } from "./run-request.ts";

interface VariantOutput extends PromptProgress {
  variantId: string;
  label: string;
  model: string;
}

export interface CurrentValues {
  /** What the task declares about its variables. */
  declared: Variable[];
  values: RowValues;
  setValues: (values: RowValues) => void;
  outputs: VariantOutput[];
  isRunning: boolean;
  run: (variants: Variant[]) => void;
}

/** The values that are typed in place of a dataset, and what the variants last made of them. */
export function useCurrentValues(task: Task): CurrentValues {
  const storageName = `current-values.${task.id}`;
  const [typed, setTyped] = useState(
    () => readStored(sessionStorage, storageName, z.record(z.string(), z.string())) ?? {},
  );
  const [outputs, setOutputs] = useState<VariantOutput[]>([]);
  const runOnce = useRunOnce(task.id);
  const declared = readVariables(task.variables);
  const values = { ...defaultValues(declared), ...typed };

  function setValues(next: RowValues): void {
    setTyped(next);
    writeStored(sessionStorage, storageName, next);
  }

  async function runVariant(variant: Variant): Promise<void> {
    const update = (change: (output: VariantOutput) => Partial<PromptProgress>): void =>
      setOutputs((all) =>
        all.map((one) => (one.variantId === variant.id ? { ...one, ...change(one) } : one)),
      );
    const needed = inputColumns(columnsNeededBy([variant]), [], declared).map(
      ({ name }) => [name, valueOf(values, name) ?? ""] as const,
    );
    try {
      const answer = await runOnce.mutateAsync({
        variantId: variant.id,
        input: { prompt: toPromptRequest(variant), variable_values: Object.fromEntries(needed) },
        onText: (piece) => update(({ text }) => ({ text: text + piece })),
      });
      update(() => ({ answer }));
    } catch (error) {
      update(() => ({ error: error instanceof Error ? error.message : "Request failed" }));
    }
  }

  function run(variants: Variant[]): void {
    setOutputs(
      variants.map(({ id, position, model }) => ({
        variantId: id,
        label: variantLabel(position),
        model,
        text: "",
      })),
    );
    for (const variant of variants) void runVariant(variant);
  }

  const isRunning = outputs.some(({ answer, error }) => !answer && error === undefined);
  return { declared, values, setValues, outputs, isRunning, run };
}
