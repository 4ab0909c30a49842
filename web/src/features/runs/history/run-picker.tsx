import { DownOutlined } from "@ant-design/icons";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { HISTORY_RUNS, useStandings } from "@/data/runs/history.ts";
import { useRuns, type Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { PickerDialog } from "@/ui/dialogs/picker-dialog.tsx";
import { RunTags } from "../progress/run-tags.tsx";
import { runTitle } from "../run-title.ts";
import styles from "./history.module.css";
import { Standing } from "./standing.tsx";

const TITLE = "Select an Evaluation Session";

interface Props {
  taskId: string;
  current: Run | null;
  onSelect: (sessionId: string) => void;
}

function createdAt(run: Run): string {
  return new Date(run.created_at).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "medium" });
}

function RunDialog({ taskId, current, onSelect, onClose }: Props & { onClose: () => void }): ReactNode {
  const query = useRuns(taskId);
  const standings = useStandings(query.data?.slice(0, HISTORY_RUNS) ?? []);
  return (
    <PickerDialog
      title={TITLE}
      selectedId={current?.id}
      emptyText={query.isPending ? "Loading sessions..." : "No sessions found"}
      choices={(query.data ?? []).map((run) => ({
        id: run.id,
        title: runTitle(run),
        detail: (
          <span className={styles.standing}>
            <span className={styles.line}>
              {createdAt(run)} · {countOf(run.row_count, "sample")}
              <RunTags run={run} />
            </span>
            <Standing entry={standings.data?.find(({ id }) => id === run.id)} />
          </span>
        ),
      }))}
      onChoose={onSelect}
      onClose={onClose}
    >
      {query.error && <LoadError title="Failed to fetch evaluation sessions" query={query} />}
    </PickerDialog>
  );
}

export function RunPicker(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = props.current && `#${props.current.number} · ${createdAt(props.current)}`;
  return (
    <>
      <Button
        title={TITLE}
        aria-label={shown ? `${TITLE}: ${shown}` : TITLE}
        aria-haspopup="dialog"
        icon={<DownOutlined aria-hidden style={{ fontSize: 10 }} />}
        iconPlacement="end"
        onClick={() => setOpen(true)}
      >
        {shown ?? TITLE}
      </Button>
      {isOpen && <RunDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
