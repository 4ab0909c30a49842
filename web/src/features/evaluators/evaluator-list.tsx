import { LIMITS } from "@domain/limits.ts";
import { lazy, Suspense, useState, type ReactNode } from "react";
import { useDeleteEvaluator, useDuplicateEvaluator } from "@/data/evaluators/mutations.ts";
import { useEvaluators, type Evaluator } from "@/data/evaluators/queries.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import styles from "./evaluators.module.css";
import { LazyEvaluatorDialog, type EvaluatorScope } from "./lazy-evaluator-dialog.tsx";
import { isPairwise } from "@domain/evaluators/evaluator.ts";

// A card is described by its check, and the checks bring a regex engine and a schema validator.
const EvaluatorCard = lazy(async () => ({ default: (await import("./evaluator-card.tsx")).EvaluatorCard }));
const LOADING = <Loading label="Loading evaluators..." />;

export function EvaluatorList(scope: EvaluatorScope): ReactNode {
  const query = useEvaluators(scope.taskId);
  const deleteEvaluator = useDeleteEvaluator(scope.taskId);
  const duplicate = useDuplicateEvaluator(scope.taskId);
  const confirmDelete = useConfirmDelete();
  const [editing, setEditing] = useState<Evaluator | null>(null);
  const evaluators = query.data;

  if (!evaluators) {
    return query.error ? <LoadError title="Failed to load task." query={query} /> : LOADING;
  }

  function askToRemove({ id, name }: Evaluator): void {
    confirmDelete({
      title: `Remove “${name}”`,
      question: "New runs will not be scored on it. Earlier sessions keep their scores.",
      onConfirm: () => deleteEvaluator.mutate(id),
    });
  }

  const totalWeight = evaluators
    .filter((one) => !isPairwise(one))
    .reduce((sum, { weight }) => sum + weight, 0);
  return (
    <Suspense fallback={LOADING}>
      <ul className={styles.list}>
        {evaluators.map((evaluator) => (
          <EvaluatorCard
            key={evaluator.id}
            evaluator={evaluator}
            totalWeight={totalWeight}
            isRemoving={deleteEvaluator.isPending}
            isCopying={duplicate.isPending && duplicate.variables === evaluator.id}
            onEdit={() => setEditing(evaluator)}
            onDuplicate={
              evaluators.length < LIMITS.runEvaluators ? () => duplicate.mutate(evaluator.id) : undefined
            }
            onRemove={evaluators.length > 1 ? () => askToRemove(evaluator) : undefined}
          />
        ))}
      </ul>
      {editing && <LazyEvaluatorDialog {...scope} evaluator={editing} onClose={() => setEditing(null)} />}
    </Suspense>
  );
}
