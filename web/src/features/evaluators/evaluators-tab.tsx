import { DeleteOutlined, EditOutlined, PlusOutlined } from "@ant-design/icons";
import { LIMITS } from "@domain/limits.ts";
import { Button, Tag, Typography } from "antd";
import { useState, type ReactNode } from "react";
import { useDeleteEvaluator, type EvaluatorInput } from "@/data/evaluators/mutations.ts";
import { useEvaluators, type Evaluator } from "@/data/evaluators/queries.ts";
import { useModels } from "@/data/models/queries.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loading } from "@/ui/loading.tsx";
import { LongText } from "@/ui/long-text.tsx";
import { Panel } from "@/ui/panel.tsx";
import { useConfirmDelete } from "@/ui/use-confirm-delete.ts";
import { EvaluatorDialog } from "./evaluator-dialog.tsx";
import styles from "./evaluators.module.css";

const BLANK = { name: "", goal: "", instructions: "", expected_column: null, provider: null, model: null };

interface Props {
  taskId: string;
  /** The dataset's columns that no prompt reads; any of them can hold the expected answers. */
  spareColumns: string[];
}

export function EvaluatorsTab({ taskId, spareColumns }: Props): ReactNode {
  const query = useEvaluators(taskId);
  const defaultModel = useModels().models?.find((model) => model.default);
  const deleteEvaluator = useDeleteEvaluator(taskId);
  const confirmDelete = useConfirmDelete();
  const [editing, setEditing] = useState<EvaluatorInput | null>(null);
  const evaluators = query.data;

  if (!evaluators) {
    return query.error ? (
      <LoadError title="Failed to load task." query={query} />
    ) : (
      <Loading label="Loading evaluators..." />
    );
  }

  function askToRemove({ id, name }: Evaluator): void {
    confirmDelete({
      title: `Remove “${name}”`,
      question: "New runs will not be scored on it. Earlier sessions keep their scores.",
      onConfirm: () => deleteEvaluator.mutate(id),
    });
  }

  return (
    <Panel
      toolbar={
        <Typography.Text type="secondary">
          A judge model scores every output from 0 to 1 on each KPI, and gives its reason.
        </Typography.Text>
      }
      actions={
        <Button
          icon={<PlusOutlined aria-hidden />}
          disabled={evaluators.length >= LIMITS.runEvaluators}
          onClick={() => setEditing({ ...BLANK, position: (evaluators.at(-1)?.position ?? -1) + 1 })}
        >
          Add KPI
        </Button>
      }
    >
      <ul className={styles.list}>
        {evaluators.map((evaluator) => (
          <li key={evaluator.id} aria-label={evaluator.name}>
            <header>
              <h2>{evaluator.name}</h2>
              <IconButton label="Edit" icon={<EditOutlined />} onClick={() => setEditing(evaluator)} />
              {evaluators.length > 1 && (
                <IconButton
                  label="Remove"
                  icon={<DeleteOutlined />}
                  disabled={deleteEvaluator.isPending}
                  onClick={() => askToRemove(evaluator)}
                />
              )}
            </header>
            <LongText prose text={evaluator.goal} />
            {evaluator.instructions && (
              <div className={styles.instructions}>
                <LongText prose text={evaluator.instructions} />
              </div>
            )}
            <footer>
              <Tag>Judge: {evaluator.model ?? defaultModel?.id ?? "default model"}</Tag>
              {evaluator.expected_column && <Tag>Expected answer: {evaluator.expected_column}</Tag>}
            </footer>
          </li>
        ))}
      </ul>
      {editing && (
        <EvaluatorDialog
          taskId={taskId}
          evaluator={editing}
          spareColumns={spareColumns}
          onClose={() => setEditing(null)}
        />
      )}
    </Panel>
  );
}
