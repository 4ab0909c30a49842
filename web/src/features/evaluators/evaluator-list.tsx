import { useState, type ReactNode } from "react";
import { useDeleteEvaluator } from "@/data/evaluators/mutations.ts";
import { useEvaluators, type Evaluator } from "@/data/evaluators/queries.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { EvaluatorCard } from "./evaluator-card.tsx";
import styles from "./evaluators.module.css";
import { LazyEvaluatorDialog, type EvaluatorScope } from "./lazy-evaluator-dialog.tsx";

export function EvaluatorList(scope: EvaluatorScope): ReactNode {
  const query = useEvaluators(scope.taskId);
  const deleteEvaluator = useDeleteEvaluator(scope.taskId);
  const confirmDelete = useConfirmDelete();
  const [editing, setEditing] = useState<Evaluator | null>(null);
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

  const totalWeight = evaluators.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <>
      <ul className={styles.list}>
        {evaluators.map((evaluator) => (
          <EvaluatorCard
            key={evaluator.id}
            evaluator={evaluator}
            totalWeight={totalWeight}
            isRemoving={deleteEvaluator.isPending}
            onEdit={() => setEditing(evaluator)}
            onRemove={evaluators.length > 1 ? () => askToRemove(evaluator) : undefined}
          />
        ))}
      </ul>
      {editing && <LazyEvaluatorDialog {...scope} evaluator={editing} onClose={() => setEditing(null)} />}
    </>
  );
}
