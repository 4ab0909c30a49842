import { DeleteOutlined, DownOutlined, RightOutlined } from "@ant-design/icons";
import type { Session } from "@contract/runs/session.ts";
import { useState, type ReactNode } from "react";
import { useDeleteRun } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { PauseNotice } from "../progress/pause-notice.tsx";
import { RunCommands } from "../progress/run-commands.tsx";
import { RunProgress } from "../progress/run-progress.tsx";
import { RunDetails } from "./run-details.tsx";
import styles from "./setup.module.css";

export interface RunSlots {
  /** Goes at the end of a session's expanded details. */
  moreDetails?: (session: Session) => ReactNode;
}

export function RunCard({ run, moreDetails }: RunSlots & { run: Run }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const remove = useDeleteRun(run.id);
  const confirmDelete = useConfirmDelete();

  return (
    <article aria-label={run.name} className={styles.session}>
      <div className={styles.line}>
        <IconButton
          label="Details"
          aria-expanded={isOpen}
          icon={isOpen ? <DownOutlined /> : <RightOutlined />}
          onClick={() => setOpen(!isOpen)}
        />
        <h3 title={run.name}>{run.name}</h3>
        <RunCommands run={run} />
        <LinkButton to={`/test-results/${run.id}`}>View Results</LinkButton>
        <IconButton
          label="Delete"
          icon={<DeleteOutlined />}
          loading={remove.isPending}
          onClick={() =>
            confirmDelete({
              title: "Delete Session",
              question: `Delete "${run.name}" with all its results? This cannot be undone.`,
              onConfirm: () => remove.mutate(),
            })
          }
        />
      </div>
      <div className={styles.line}>
        <RunProgress run={run} keepBar />
        <span className={styles.when}>
          <RelativeTime at={run.created_at} />
        </span>
      </div>
      <PauseNotice run={run} />
      {isOpen && <RunDetails run={run} more={moreDetails} />}
    </article>
  );
}
