import { DeleteOutlined, EditOutlined, PlusOutlined } from "@ant-design/icons";
import type { Json } from "@domain/database.types.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { readVariables, variableSchema, type Variable } from "@domain/prompts/variable.ts";
import { Button, Tag } from "antd";
import { useState, type ReactNode } from "react";
import { useTaskDataset } from "@/data/datasets/queries.ts";
import { useRename } from "@/data/datasets/renaming.ts";
import { useUpdateTask } from "@/data/tasks/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useRemoveWithUndo } from "@/ui/controls/use-remove-with-undo.ts";
import styles from "./detail.module.css";
import { VariableDialog } from "./variable-dialog.tsx";

interface Props {
  task: Task;
  /** The variables that the prompts hold. One that is not declared counts as a required string. */
  usedNames: string[];
}

export function VariablesSection({ task, usedNames }: Props): ReactNode {
  const updateTask = useUpdateTask(task.id);
  const rename = useRename();
  const [editing, setEditing] = useState<{ variable?: Variable } | null>(null);
  const declared = readVariables(task.variables);
  const declaredNames = declared.map(({ name }) => name);
  const columns = useTaskDataset(task)?.columns;
  const used = inputColumns(usedNames, columns, declared).map((input) => ({
    ...input,
    name: input.name.normalize(),
  }));
  const undeclared = used
    .filter(({ name }) => !declaredNames.includes(name))
    .flatMap((input) => variableSchema.safeParse(input).data ?? []);
  // The dialog stays open after a rename if the other fields then fail to be saved.
  const editedName = rename.isSuccess ? rename.variables.to : editing?.variable?.name;

  function store(variables: Variable[]): void {
    updateTask.mutate({ variables: variables as Json[] }, { onSuccess: close });
  }

  function declare(variable: Variable): void {
    const index = declared.findIndex(({ name }) => name === editedName);
    store(index === -1 ? [...declared, variable] : declared.with(index, variable));
  }

  const remove = useRemoveWithUndo(declared, store);

  function save(variable: Variable): void {
    if (editedName === undefined || editedName === variable.name) {
      declare(variable);
      return;
    }
    const onSuccess = (): void => declare(variable);
    rename.mutate({ kind: "variable", id: task.id, name: editedName, to: variable.name }, { onSuccess });
  }

  function close(): void {
    rename.reset();
    setEditing(null);
  }

  return (
    <Section
      title="Input Variables"
      hint="Types shape the forms for samples."
      actions={
        <Button icon={<PlusOutlined aria-hidden />} onClick={() => setEditing({})}>
          Add Variable
        </Button>
      }
    >
      {declared.length + undeclared.length === 0 && (
        <p className={styles.note}>No variables yet. Add one, or write {"{name}"} in a prompt.</p>
      )}
      <ul className={styles.variables}>
        {[...declared, ...undeclared].map((variable) => (
          <li key={variable.name} aria-label={variable.name}>
            <div>
              <code className="mono">{`{${variable.name}}`}</code>
              <Tag>{variable.type}</Tag>
              {variable.required && <Tag>required</Tag>}
              {!used.some(({ name }) => name === variable.name) && <Tag color="warning">in no prompt</Tag>}
              {variable.description && <p className={styles.note}>{variable.description}</p>}
            </div>
            <EditorsOnly>
              <IconButton label="Edit" icon={<EditOutlined />} onClick={() => setEditing({ variable })} />
              {declared.includes(variable) && (
                <IconButton
                  label="Remove"
                  icon={<DeleteOutlined />}
                  disabled={updateTask.isPending}
                  onClick={() => remove(declared.indexOf(variable), `Variable ${variable.name} removed.`)}
                />
              )}
            </EditorsOnly>
          </li>
        ))}
      </ul>
      {editing && (
        <VariableDialog
          taskId={task.id}
          variable={editing.variable}
          takenNames={declaredNames.filter((name) => name !== editedName)}
          isPending={rename.isPending || updateTask.isPending}
          refusal={rename.error?.message}
          onSubmit={save}
          onClose={close}
        />
      )}
    </Section>
  );
}
