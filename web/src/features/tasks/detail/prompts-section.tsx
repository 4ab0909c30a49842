import { PlusOutlined } from "@ant-design/icons";
import type { TaskOverview } from "@domain/tasks/task-overview.ts";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { Section } from "@/ui/layout/section.tsx";
import { CreatePromptDialog } from "./create-prompt-dialog.tsx";
import { PromptCard } from "./prompt-card.tsx";
import styles from "./prompts.module.css";

interface Props extends Pick<TaskOverview, "deployment"> {
  taskId: string;
  variants: Variant[];
}

export function PromptsSection({ taskId, variants, deployment }: Props): ReactNode {
  const [isCreating, setCreating] = useState(false);
  return (
    <Section
      title="Prompts"
      hint="The one that you select for deployment is what the API runs for this task."
      actions={
        <Button icon={<PlusOutlined aria-hidden />} onClick={() => setCreating(true)}>
          Create Prompt
        </Button>
      }
    >
      <div className={styles.grid}>
        {variants.map((variant) => (
          <PromptCard
            key={variant.id}
            variant={variant}
            deployment={deployment?.variantId === variant.id ? deployment : null}
            canRemove={variants.length > 1}
          />
        ))}
      </div>
      {isCreating && <CreatePromptDialog taskId={taskId} onClose={() => setCreating(false)} />}
    </Section>
  );
}
