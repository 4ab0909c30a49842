import { Button } from "antd";
import { useState, type ComponentProps, type ReactNode } from "react";
import { useUpdateTask } from "@/data/tasks/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { LongText } from "@/ui/text/long-text.tsx";
import { formatLabel } from "@/ui/prompts/response-format.ts";
import { LazySchemaEditor } from "@/ui/editors/schema/lazy-schema-editor.tsx";
import { Section } from "@/ui/layout/section.tsx";
import styles from "./detail.module.css";

interface Props extends Pick<ComponentProps<typeof LazySchemaEditor>, "renderGenerator"> {
  task: Task;
}

export function SchemaSection({ task, renderGenerator }: Props): ReactNode {
  const updateTask = useUpdateTask(task.id);
  const [isEditing, setEditing] = useState(false);

  return (
    <Section
      title="Response Schema"
      hint={formatLabel(task)}
      actions={<Button onClick={() => setEditing(true)}>Edit Response Schema</Button>}
    >
      {task.response_format === "schema" ? (
        <LongText text={task.response_schema} limit={400} />
      ) : (
        <p className={styles.note}>
          No schema is in use. With one, replies come as JSON of the shape that you set.
        </p>
      )}
      {isEditing && (
        <LazySchemaEditor
          title="Edit Response Schema"
          value={task}
          onSave={updateTask.mutateAsync}
          renderGenerator={renderGenerator}
          onClose={() => setEditing(false)}
        />
      )}
    </Section>
  );
}
