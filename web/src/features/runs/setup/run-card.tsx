import { DeleteOutlined, DownOutlined, RightOutlined } from "@ant-design/icons";
import type { Session } from "@contract/runs/session.ts";
import type { HistoryEntry } from "@domain/runs/history.ts";
import { useState, type ReactNode } from "react";
import { useDeleteRun } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { useByline } from "@/data/workspaces/authors.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { Standing } from "../history/standing.tsx";
import { PauseNotice } from "../progress/pause-notice.tsx";
import { RunCommands } from "../progress/run-commands.tsx";
import { RunProgress } from "../progress/run-progress.tsx";
import { runTitle } from "../run-title.ts";
import { RunDetails } from "./run-details.tsx";
import styles from "./setup.module.css";

export interface RunSlots {
  /** Goes at the end of a session's expanded details. */
  moreDetails?: (session: Session) => ReactNode;
}

interface Props extends RunSlots {
  run: Run;
  /** Once it has finished. */
  standing: HistoryEntry | undefined;
}

export function RunCard({ run, standing, moreDetails }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const byline = useByline();
  const remove = useDeleteRun(run.id);
  const confirmDelete = useConfirmDelete();

  return (
    <article aria-label={runTitle(run)} className={styles.session}>
      <div className={styles.line}>
        <IconButton
          label="Details"
          aria-expanded={isOpen}
          icon={isOpen ? <DownOutlined /> : <RightOutlined />}
          onClick={() => setOpen(!isOpen)}
        />
        <h3 title={runTitle(run)}>{runTitle(run)}</h3>
        <RunCommands run={run} />
        <LinkButton to={`/test-results/${run.id}`}>View Results</LinkButton>
        <EditorsOnly>
          <IconButton
            label="Delete"
            icon={<DeleteOutlined />}
            loading={remove.isPending}
            onClick={() =>
              confirmDelete({
                title: "Delete Session",
                question: `Delete "${runTitle(run)}" with all its results? This cannot be undone.`,
                onConfirm: () => remove.mutate(),
              })
            }
          />
        </EditorsOnly>
      </div>
      <div className={styles.line}>
        <RunProgress run={run} keepBar />
        <span className={styles.when}>
          <RelativeTime at={run.created_at} />
          {byline(run.created_by)}
        </span>
      </div>
      <Standing entry={standing} />
      <PauseNotice run={run} />
      {isOpen && <RunDetails run={run} more={moreDetails} />}
    </article>
  );
}
