import { LIMITS } from "@domain/limits.ts";
import type { CallFilter, SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { promptVariables } from "@domain/prompts/prompt.ts";
import { missingVariables } from "@domain/prompts/template.ts";
import { Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { useDatasets, useTaskDataset } from "@/data/datasets/queries.ts";
import { useAddCallsToDataset } from "@/data/serving/mutations.ts";
import { useTask } from "@/data/tasks/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { toStoredPrompt } from "./stored-prompt.ts";

interface Props {
  saved: SavedPrompt;
  calls: string[] | CallFilter;
  count: number;
  onAdded: () => void;
  onClose: () => void;
}

interface Values {
  dataset_id?: string;
  column?: string;
}

export function AddCallsDialog({ saved, calls, count, onAdded, onClose }: Props): ReactNode {
  const datasets = useDatasets();
  const task = useTask(saved.task_id ?? "");
  const usedId = useTaskDataset(task.data)?.id;
  const add = useAddCallsToDataset(saved.id);
  const toast = useToast();

  const inputs = promptVariables(toStoredPrompt(saved).messages);

  function requireFit(_: unknown, id?: string): Promise<void> {
    const { columns = [] } = datasets.data?.find((dataset) => dataset.id === id) ?? {};
    const lacking = columns.length > 0 ? missingVariables(inputs, columns) : [];
    if (lacking.length === 0) return Promise.resolve();
    return Promise.reject(
      new Error(
        `Its samples have ${columns.join(", ")}, and no ${lacking.join(", ")}. It may belong to another task.`,
      ),
    );
  }

  function onSuccess({ added }: { added: number }): void {
    const repeated = count - added;
    const rest = repeated > 0 ? `. Left out ${countOf(repeated, "call")} whose inputs it already has.` : "";
    toast({
      type: added > 0 ? "success" : "info",
      message: `Added ${countOf(added, "sample")} to dataset${rest}`,
    });
    onAdded();
    onClose();
  }

  function submit({ dataset_id, column = "" }: Values): void {
    if (!dataset_id) return;
    add.mutate({ calls, dataset_id, output_column: column.trim() || undefined }, { onSuccess });
  }

  return (
    <FormDialog<Values>
      title={`Add ${countOf(count, "call")} to a dataset`}
      submitLabel="Add"
      isPending={add.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <Loaded query={datasets} failure="Failed to fetch datasets">
        {(all) =>
          !task.isPending && (
            <Form.Item
              name="dataset_id"
              label="Dataset"
              initialValue={usedId}
              rules={[
                { required: true, message: "Please choose a dataset" },
                { validator: requireFit, warningOnly: true },
              ]}
            >
              <Select
                showSearch={{ optionFilterProp: "label" }}
                notFoundContent="No datasets available"
                options={all.map(({ id, name }) => ({ value: id, label: name }))}
              />
            </Form.Item>
          )
        }
      </Loaded>
      <Form.Item
        name="column"
        label="Column for the output (optional)"
        extra="Without one, only the inputs are added, and any correction as the column expected."
      >
        <Input maxLength={LIMITS.columnNameLength} placeholder="expected" />
      </Form.Item>
    </FormDialog>
  );
}
