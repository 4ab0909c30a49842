import {
  LONGEST_PROMPT_NAME,
  PROMPT_NAME_REQUIRED,
  PROMPT_NAME_TOO_LONG,
} from "@domain/tasks/task-fields.ts";
import { cleanText } from "@domain/text.ts";
import { Alert, Form, Input } from "antd";
import { useState, type ReactNode } from "react";
import { useCreatePrompt, type PromptText } from "@/data/tasks/variants/save-prompt.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import styles from "./detail.module.css";

function problemsOf({ name, content }: PromptText): string[] {
  return [
    name.trim() === "" && PROMPT_NAME_REQUIRED,
    name.trim().length > LONGEST_PROMPT_NAME && PROMPT_NAME_TOO_LONG,
    content.trim() === "" && "Prompt content is required",
  ].filter((problem) => problem !== false);
}

export function CreatePromptDialog({ taskId, onClose }: { taskId: string; onClose: () => void }): ReactNode {
  const createPrompt = useCreatePrompt(taskId);
  const [problems, setProblems] = useState<string[]>([]);

  function create(prompt: PromptText): void {
    const found = problemsOf(prompt);
    setProblems(found);
    if (found.length > 0) return;
    createPrompt.mutate(
      { name: prompt.name.trim(), content: cleanText(prompt.content) },
      { onSuccess: onClose },
    );
  }

  return (
    <FormDialog<PromptText>
      title="Create Prompt"
      submitLabel="Create Prompt"
      width={640}
      initialValues={{ name: "", content: "" }}
      isPending={createPrompt.isPending}
      onSubmit={create}
      onClose={onClose}
    >
      {problems.length > 0 && (
        <Alert
          type="error"
          className={styles.problems}
          title="Please fix the following errors:"
          description={
            <ul>
              {problems.map((problem) => (
                <li key={problem}>{problem}</li>
              ))}
            </ul>
          }
        />
      )}
      <Form.Item name="name" label="Name">
        <Input
          autoComplete="off"
          placeholder="With examples"
          count={{ show: true, max: LONGEST_PROMPT_NAME }}
        />
      </Form.Item>
      <Form.Item name="content" label="Content" className={styles.counted}>
        <Input.TextArea
          classNames={{ textarea: "mono" }}
          autoSize={{ minRows: 6, maxRows: 16 }}
          placeholder="Write {variable} where a sample's value goes"
          count={{ show: ({ count }) => countOf(count, "character") }}
        />
      </Form.Item>
    </FormDialog>
  );
}
