interface Task {
  id: string;
  dataset_id: string | null;
}

interface Dataset {
  id: string;
  task_id: string | null;
}

/** The dataset that a task uses: the one that is selected for it, or else its own. */
export function datasetOf<Known extends Dataset>(task: Task, datasets: readonly Known[]): Known | undefined {
  return datasets.find(({ id, task_id }) => (task.dataset_id ? id === task.dataset_id : task_id === task.id));
}

/** A Data API `or` filter for the datasets that a task depends on: its own, and the selected one. */
export function datasetsOfFilter({ id, dataset_id }: Task): string {
  return `task_id.eq.${id}${dataset_id ? `,id.eq.${dataset_id}` : ""}`;
}

/**
 * A Data API `or` filter for the tasks that depend on a dataset. Its own task is always one of them, because
 * a program that names no dataset runs on it.
 */
export function tasksOfFilter({ id, task_id }: Dataset): string {
  return `dataset_id.eq.${id}${task_id ? `,id.eq.${task_id}` : ""}`;
}
