import { INPUT_COLUMN, type RowValues } from "@domain/prompts/prompt.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { type FileType, fileTypeOf, isFileType, readVariables } from "@domain/prompts/variable.ts";
import { useState, type ComponentProps } from "react";
import { useTask } from "@/data/tasks/queries.ts";
import { defaultValues, fieldProblem, type RowFields } from "@/ui/editors/row-fields.tsx";
import { useTypedText, type TypedText } from "@/ui/drafts/use-typed-text.ts";
import type { RunResults } from "./use-run-results.ts";

interface RowForm {
  typed: TypedText<RowValues>;
  inputs: ComponentProps<typeof RowFields>;
  /** The values, or undefined once it has shown what is wrong with them. */
  submit: () => RowValues | undefined;
}

/** A form for these variables, typed as the task declares them. With none, it asks for the `input`. */
export function useRowForm(
  draft: string,
  { session, run }: RunResults,
  variables: string[],
  others: string[] = [],
): RowForm {
  const declared = readVariables(useTask(session.task_id).data?.variables);
  const needed = [...(variables.length > 0 ? variables : [INPUT_COLUMN]), ...others];
  // Which variables are files was settled when the run was made.
  const typeOf = (name: string): FileType | undefined =>
    session.prompts.map(({ variable_types }) => fileTypeOf(name.normalize(), variable_types)).find(Boolean);
  const fields = inputColumns(needed, run.columns, declared).map(({ type, ...input }) => ({
    required: true,
    ...input,
    type: typeOf(input.name) ?? (isFileType(type) ? undefined : type),
  }));
  const names = new Set(fields.map(({ name }) => name));
  const typed = useTypedText<RowValues>(`${draft}.${run.id}`, {});
  const [showProblems, setShowProblems] = useState(false);
  const values = Object.fromEntries(
    Object.entries({ ...defaultValues(fields), ...typed.value }).filter(([name]) => names.has(name)),
  );

  return {
    typed,
    inputs: { fields, values, showProblems, onChange: typed.set },
    submit: () => {
      setShowProblems(true);
      return fields.some((field) => fieldProblem(field, values)) ? undefined : values;
    },
  };
}
