import { variantLabel, type RowValues } from "@domain/prompts/prompt.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { readVariables, type Variable } from "@domain/prompts/variable.ts";
import { messageOf } from "@domain/text.ts";
import { useState } from "react";
import { setTypedValues, useTypedValues } from "@/data/tasks/current-values.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { useRunOnce } from "@/data/tasks/variants/run-once.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { isStreaming, type PromptProgress } from "@/ui/prompts/prompt-output.tsx";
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
  const typed = useTypedValues(task.id);
  const [outputs, setOutputs] = useState<VariantOutput[]>([]);
  const runOnce = useRunOnce(task.id);
  const declared = readVariables(task.variables);
  const values = { ...defaultValues(declared), ...typed };

  function start(variant: Variant): VariantOutput {
    const stopper = new AbortController();
    // A stopped call may end after the next has begun, and must not write into it.
    const update = (change: (output: VariantOutput) => Partial<PromptProgress>): void => {
      if (stopper.signal.aborted) return;
      setOutputs((all) =>
        all.map((one) => (one.variantId === variant.id ? { ...one, ...change(one) } : one)),
      );
    };
    const needed = inputColumns(columnsNeededBy([variant]), [], declared).map(
      ({ name }) => [name, valueOf(values, name) ?? ""] as const,
    );
    runOnce
      .mutateAsync({
        variantId: variant.id,
        input: { prompt: toPromptRequest(variant), variable_values: Object.fromEntries(needed) },
        listener: {
          onText: (piece) => update(({ text }) => ({ text: text + piece })),
          signal: stopper.signal,
        },
      })
      .then(
        (answer) => update(() => ({ answer })),
        (error: unknown) => update(() => ({ error: messageOf(error) })),
      );

    function onStop(): void {
      update(() => ({ isStopped: true }));
      stopper.abort();
    }
    const label = variantLabel(variant.position);
    return { variantId: variant.id, label, model: variant.model, text: "", isStopped: false, onStop };
  }

  return {
    declared,
    values,
    setValues: (next) => setTypedValues(task.id, next),
    outputs,
    isRunning: outputs.some(isStreaming),
    run: (variants) => setOutputs(variants.map(start)),
  };
}
