import { CheckCircleOutlined } from "@ant-design/icons";
import type { RowValues } from "@domain/prompts/prompt.ts";
import type { CheckedJudge } from "@domain/stats/grading/judge-check.ts";
import { fillTemplate, findVariables, missingVariables } from "@domain/prompts/template.ts";
import { Button, Modal } from "antd";
import { type ReactNode, useEffect } from "react";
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

const LAST_STEP = { pass: "Last: passed", fail: "Last: failed", skip: "Last: skipped" };

interface KeyButtonProps {
  /** Its first letter is its key. */
  label: string;
  color?: "primary" | "danger";
  disabled: boolean;
  onPress: () => void;
}

function KeyButton({ label, color, disabled, onPress }: KeyButtonProps): ReactNode {
  const key = label.charAt(0);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      // A held key would grade outputs unseen.
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toUpperCase() === key) onPress();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [key, onPress]);
  return (
    <Button
      color={color ?? "default"}
      variant="outlined"
      disabled={disabled}
      aria-keyshortcuts={key}
      onClick={onPress}
    >
      {label} <kbd aria-hidden>{key}</kbd>
    </Button>
  );
}

/** As the judge read it for this row. Without a row that fills it, as it was written. */
function rubricFor({ goal, instructions }: CheckedJudge, values: RowValues = {}): string {
  const rubric = [goal, instructions].filter(Boolean).join("\n");
  const lacking = missingVariables(findVariables([rubric]), Object.keys(values));
  return lacking.length > 0 ? rubric : fillTemplate(rubric, values);
}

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
