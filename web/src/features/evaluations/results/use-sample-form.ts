import { INPUT_COLUMN, type RowValues } from "@domain/prompt.ts";
import { readVariables } from "@domain/variable.ts";
import { useState, type ComponentProps } from "react";
import { useTask } from "@/data/tasks/queries.ts";
import { defaultValues, fieldProblem, type SampleFields } from "@/ui/sample-fields.tsx";

interface SampleForm {
  inputs: ComponentProps<typeof SampleFields>;
  /** The values, or undefined once it has shown what is wrong with them. */
  submit: () => RowValues | undefined;
}

/** A form for these variables, typed as the task declares them. With none, it asks for the `input`. */
export function useSampleForm(taskId: string, variables: string[], otherColumns: string[] = []): SampleForm {
  const declared = readVariables(useTask(taskId).data?.variables);
  const names = new Set([...(variables.length > 0 ? variables : [INPUT_COLUMN]), ...otherColumns]);
  const fields = [...names].map(
    (name) => declared.find((variable) => variable.name === name) ?? { name, required: true },
  );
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
