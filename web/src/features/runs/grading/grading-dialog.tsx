import { CheckCircleOutlined } from "@ant-design/icons";
import type { CheckedJudge } from "@domain/stats/grading/judge-check.ts";
import { Button, Modal } from "antd";
import type { ReactNode } from "react";
import { useRun } from "@/data/runs/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { runTitle } from "../run-title.ts";
import styles from "./judge-check.module.css";
import { JudgedOutput } from "./judged-output.tsx";
import { UnsentGrades } from "./unsent-grades.tsx";
import { useGrading } from "./use-grading.ts";
import { KeyButton } from "./key-button.tsx";
import { rubricFor } from "./rubric-for.ts";

const LAST_STEP = { pass: "Last: passed", fail: "Last: failed", skip: "Last: skipped" };

interface Props {
  runId: string;
  judge: CheckedJudge;
  onClose: () => void;
}

export function GradingDialog({ runId, judge, onClose }: Props): ReactNode {
  useReturnFocus();
  const run = useRun(runId).data;
  const { queue, current, graded, last, choose, undo } = useGrading(runId, judge.id);
  const footer = (
    <div className={styles.controls}>
      <span role="status">
        {graded} graded now{last && ` · ${LAST_STEP[last]}`}
      </span>
      <KeyButton label="Undo" disabled={!last} onPress={undo} />
      <KeyButton label="Skip" disabled={!current} onPress={() => choose("skip")} />
      <KeyButton label="Fail" color="danger" disabled={!current} onPress={() => choose("fail")} />
      <KeyButton label="Pass" color="primary" disabled={!current} onPress={() => choose("pass")} />
    </div>
  );
  return (
    <Modal
      open
      centered
      title={`Grade: ${judge.name}${run ? ` in ${runTitle(run)}` : ""}`}
      width={960}
      footer={footer}
      // The page behind shows the judge's scores, and whether each grade agrees with them.
      styles={{ mask: { background: "var(--ant-color-bg-layout)" } }}
      onCancel={onClose}
    >
      <UnsentGrades />
      <div className={styles.rubric}>
        <LongText prose limit={400} text={rubricFor(judge, current?.values)} />
      </div>
      <div key={current?.id} className={styles.stage}>
        {current ? (
          <JudgedOutput whole item={current} expectedColumn={judge.expected_column} />
        ) : (
          <Loaded query={queue} failure="Failed to load outputs">
            {() =>
              queue.hasNextPage ? (
                <Loading label={queue.failureCount > 0 ? "Waiting for the server..." : undefined} />
              ) : (
                <EmptyState icon={<CheckCircleOutlined />} title="No outputs left to grade">
                  <Button type="primary" onClick={onClose}>
                    See the agreement
                  </Button>
                </EmptyState>
              )
            }
          </Loaded>
        )}
      </div>
    </Modal>
  );
}
