import { INPUT_COLUMN, type RowValues } from "@domain/prompts/prompt.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { readVariables } from "@domain/prompts/variable.ts";
import { useState, type ComponentProps } from "react";
import { useTask } from "@/data/tasks/queries.ts";
import { defaultValues, fieldProblem, type RowFields } from "@/ui/editors/row-fields.tsx";
import type { RunResults } from "./use-run-results.ts";

interface RowForm {
  inputs: ComponentProps<typeof RowFields>;
  /** The values, or undefined once it has shown what is wrong with them. */
  submit: () => RowValues | undefined;
}

/** A form for these variables, typed as the task declares them. With none, it asks for the `input`. */
export function useRowForm(
  { session, run }: RunResults,
  variables: string[],
  others: string[] = [],
): RowForm {
  const declared = readVariables(useTask(session.task_id).data?.variables);
  const needed = [...(variables.length > 0 ? variables : [INPUT_COLUMN]), ...others];
  const fields = inputColumns(needed, run.columns, declared).map((input) => ({ required: true, ...input }));
  const names = new Set(fields.map(({ name }) => name));
  const [typed, setTyped] = useState<RowValues>({});
  const [showProblems, setShowProblems] = useState(false);
  const values = Object.fromEntries(
    Object.entries({ ...defaultValues(fields), ...typed }).filter(([name]) => names.has(name)),
  );

  return {
    inputs: { fields, values, showProblems, onChange: setTyped },
    submit: () => {
      setShowProblems(true);
      return fields.some((field) => fieldProblem(field, values)) ? undefined : values;
    },
  };
}
