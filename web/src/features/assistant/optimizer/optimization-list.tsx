import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useOptimizations } from "@/data/assistant/optimizations.ts";
import { Section } from "@/ui/layout/section.tsx";
import styles from "./optimizer.module.css";

export const STATUS_NAMES: Record<string, string> = {
  in_progress: "Running",
  paused: "Paused",
  cancelled: "Cancelled",
  completed: "Completed",
};

/** A task's latest, if it has any. */
export function OptimizationList({ taskId }: { taskId: string }): ReactNode {
  const { data = [] } = useOptimizations(taskId);
  if (data.length === 0) return null;
  return (
    <Section title="Optimisations">
      <ul className={styles.list}>
        {data.map(({ id, status, created_at }) => (
          <li key={id}>
            <Link to={`/optimizations/${id}`}>
              {new Date(created_at).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" })}
            </Link>{" "}
            · {STATUS_NAMES[status]}
          </li>
        ))}
      </ul>
    </Section>
  );
}
