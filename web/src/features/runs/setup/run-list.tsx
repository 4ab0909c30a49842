import { ExperimentOutlined } from "@ant-design/icons";
import { useState, type ReactNode } from "react";
import { useStandings } from "@/data/runs/history.ts";
import { RUNS_PER_PAGE, useRunPage } from "@/data/runs/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { RunCard, type RunSlots } from "./run-card.tsx";
import styles from "./setup.module.css";

export function RunList({ taskId, ...slots }: RunSlots & { taskId: string | undefined }): ReactNode {
  const [page, setPage] = useState(1);
  const query = useRunPage(taskId, page);
  const standings = useStandings(query.data?.items ?? []);
  if (page > 1 && !query.isPlaceholderData && query.data?.items.length === 0) setPage(page - 1);

  return (
    <Section title="Sessions" hint={taskId ? "Of the selected task" : "Of all tasks"}>
      <Loaded query={query} failure="Failed to fetch evaluation sessions">
        {({ items, total }) => (
          <div className={styles.sessions}>
            {total === 0 && (
              <EmptyState
                icon={<ExperimentOutlined />}
                title="No sessions found"
                hint="A session runs each chosen prompt on every model and temperature, and scores the outputs."
              />
            )}
            {standings.error && <LoadError title="Failed to fetch the scores" query={standings} />}
            {items.map((run) => (
              <RunCard
                key={run.id}
                run={run}
                standing={standings.data?.find(({ id }) => id === run.id)}
                {...slots}
              />
            ))}
            {total > RUNS_PER_PAGE && (
              <Pager page={page} pageSize={RUNS_PER_PAGE} total={total} onChange={setPage} />
            )}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
