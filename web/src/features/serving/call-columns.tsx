import { formatDollars, formatLatency } from "@domain/format.ts";
import { stopNote } from "@contract/serving/prompt-answer.ts";
import type { PromptCall } from "@contract/serving/saved-prompt.ts";
import { Typography, type TableColumnsType } from "antd";
import type { ReactNode } from "react";
import { LongText } from "@/ui/text/long-text.tsx";
import { CellValue, isPlainText } from "@/ui/values/cell-value.tsx";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import { Thinking } from "@/ui/prompts/thinking.tsx";
import styles from "./saved-prompts.module.css";
import { Score } from "@/ui/figures/score.tsx";

const NOT_KEPT = <span className={styles.quiet}>Not kept</span>;

function inputs({ variable_values }: PromptCall): ReactNode {
  if (!variable_values) return NOT_KEPT;
  const cells = Object.entries(variable_values);
  const lines = cells.filter(([, value]) => isPlainText(value)).map(([name, value]) => `${name}: ${value}`);
  return (
    <>
      <LongText text={lines.join("\n")} />
      {cells.map(([name, value]) => !isPlainText(value) && <CellValue key={name} text={value} />)}
    </>
  );
}

function outcome({ output, thinking, error, stop_reason, simulated }: PromptCall): ReactNode {
  if (error !== null) return <Typography.Text type="danger">{error}</Typography.Text>;
  return (
    <>
      <Thinking text={thinking} />
      {output === null ? NOT_KEPT : <LongText text={output} />}
      <div className={styles.quiet}>{stopNote(stop_reason)}</div>
      <SimulatedMark simulated={simulated} />
    </>
  );
}

function judgement({ score, scores, feedback_score, comment, correction }: PromptCall): ReactNode {
  const notes = [
    ...(scores ?? []).flatMap(({ reason }) => reason ?? []),
    comment && `Comment: ${comment}`,
    correction && `Correction: ${correction}`,
  ];
  return (
    <>
      {score !== null && <Score value={score} />}{" "}
      {feedback_score !== null && (
        <span>
          Feedback <Score value={feedback_score} />
        </span>
      )}
      <LongText prose limit={120} text={notes.filter(Boolean).join("\n")} />
    </>
  );
}

export const CALL_COLUMNS: TableColumnsType<PromptCall> = [
  { title: "When", width: 124, render: (_, { created_at }) => <RelativeTime at={created_at} /> },
  { title: "Version", width: 72, dataIndex: "version" },
  { title: "Inputs", render: (_, call) => inputs(call) },
  { title: "Output", render: (_, call) => outcome(call) },
  { title: "Score", width: 200, render: (_, call) => judgement(call) },
  { ...numberColumn<PromptCall>("Cost", ({ cost }) => formatDollars(cost)), width: 104 },
  {
    ...numberColumn<PromptCall>("Latency", ({ latency_ms }) =>
      latency_ms === null ? "–" : formatLatency(latency_ms),
    ),
    width: 88,
  },
];
