import { TASK_LENGTHS, TASK_PRIORITIES, TASK_STATUSES } from "@domain/tasks/task-fields.ts";
import { Input, Select, type InputProps } from "antd";
import { useState, type ReactNode } from "react";
import { useUpdateTask } from "@/data/tasks/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import styles from "./detail.module.css";

function optionsOf(values: readonly string[]): Array<{ value: string; label: string }> {
  return values.map((value) => ({ value, label: value.charAt(0).toUpperCase() + value.slice(1) }));
}

/** The day in the reader's time zone, as a date input takes it. */
function localDay(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

interface TextProps extends Pick<InputProps, "type" | "maxLength" | "placeholder" | "max"> {
  value: string;
  onCommit: (text: string) => Promise<unknown>;
}

/** Saves on blur or Enter. What could not be saved stays in the field. */
function CommittedInput({ value, onCommit, ...input }: TextProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const [failed, setFailed] = useState(false);

  async function commit(field: HTMLInputElement): Promise<void> {
    // Half a date reads as empty, which would clear the stored one.
    const isChange = typed !== null && typed.trim() !== value && field.validity.valid;
    const saved =
      !isChange ||
      (await onCommit(typed.trim()).then(
        () => true,
        () => false,
      ));
    setFailed(!saved);
    if (saved) setTyped((current) => (current === typed ? null : current));
  }

  return (
    <Input
      {...input}
      value={typed ?? value}
      status={failed ? "error" : undefined}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={(event) => void commit(event.currentTarget)}
      onPressEnter={(event) => event.currentTarget.blur()}
    />
  );
}

export function TaskFields({ task }: { task: Task }): ReactNode {
  const { mutate, mutateAsync, isPending, variables: sent } = useUpdateTask(task.id);
  const { status, priority, tags } = { ...task, ...(isPending && sent) };
  const toast = useToast();

  function changeTags(typed: string[]): void {
    const wanted = [...new Set(typed.map((tag) => tag.trim()).filter(Boolean))];
    if (wanted.every((tag) => tag.length <= TASK_LENGTHS.tag || tags.includes(tag))) mutate({ tags: wanted });
    else toast({ type: "error", message: `A tag can have at most ${TASK_LENGTHS.tag} characters.` });
  }

  return (
    <div className={styles.fields}>
      <label>
        Status
        <Select
          aria-label="Status"
          value={status}
          options={optionsOf(TASK_STATUSES)}
          onChange={(chosen) => mutate({ status: chosen })}
        />
      </label>
      <label>
        Priority
        <Select
          aria-label="Priority"
          value={priority}
          options={optionsOf(TASK_PRIORITIES)}
          onChange={(chosen) => mutate({ priority: chosen })}
        />
      </label>
      <label>
        Due date
        <CommittedInput
          type="date"
          max="9999-12-30"
          value={task.due_date === null ? "" : localDay(task.due_date)}
          onCommit={(day) =>
            mutateAsync({ due_date: day === "" ? null : new Date(`${day}T12:00`).toISOString() })
          }
        />
      </label>
      <label>
        Category
        <CommittedInput
          placeholder="None"
          maxLength={TASK_LENGTHS.category}
          value={task.category}
          onCommit={(category) => mutateAsync({ category })}
        />
      </label>
      <label>
        Assignee
        <CommittedInput
          placeholder="Nobody"
          maxLength={TASK_LENGTHS.assignee}
          value={task.assigned_to}
          onCommit={(assigned_to) => mutateAsync({ assigned_to })}
        />
      </label>
      <label>
        Tags
        <Select
          aria-label="Tags"
          mode="tags"
          placeholder="Type a tag and press Enter"
          maxCount={TASK_LENGTHS.tags}
          notFoundContent={null}
          suffix={null}
          value={tags}
          onChange={changeTags}
        />
      </label>
    </div>
  );
}
