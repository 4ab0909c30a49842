import { DeleteOutlined, DownOutlined, RightOutlined } from "@ant-design/icons";
import type { Session } from "@domain/session.ts";
import { useState, type ReactNode } from "react";
import { useDeleteRun } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { LinkButton } from "@/ui/link-button.tsx";
import { RelativeTime } from "@/ui/relative-time.tsx";
import { useConfirmDelete } from "@/ui/use-confirm-delete.ts";
import { PauseNotice } from "../pause-notice.tsx";
import { SessionCommands } from "../session-commands.tsx";
import { SessionProgress } from "../session-progress.tsx";
import { SessionDetails } from "./session-details.tsx";
import styles from "./setup.module.css";

export interface SessionSlots {
  /** Goes at the end of a session's expanded details. */
  moreDetails?: (session: Session) => ReactNode;
}

export function SessionCard({ run, moreDetails }: SessionSlots & { run: Run }): ReactNode {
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
        <SessionCommands run={run} />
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
        <SessionProgress run={run} keepBar />
        <span className={styles.when}>
          <RelativeTime at={run.created_at} />
        </span>
      </div>
      <PauseNotice run={run} />
      {isOpen && <SessionDetails run={run} more={moreDetails} />}
    </article>
  );
}
