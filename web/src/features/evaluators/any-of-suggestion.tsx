import { isAnswerList } from "@domain/evaluators/checks/accepted-answers.ts";
import type { EvaluatorType } from "@domain/evaluators/evaluator.ts";
import { truncate } from "@domain/text.ts";
import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { useDatasetRows } from "@/data/datasets/queries.ts";
import { kindOf } from "./evaluator-kinds.ts";
import styles from "./evaluators.module.css";

const LONGEST_EXAMPLE = 50;

interface Props {
  type: EvaluatorType;
  datasetId: string;
  column: string;
  onAccept: () => void;
}

/** Shown when the dataset's first rows hold lists in the expected column. */
export function AnyOfSuggestion({ type, datasetId, column, onAccept }: Props): ReactNode {
  const { samples = [] } = useDatasetRows(datasetId, 1, "");
  const example = samples
    .map((sample) => sample.variable_values[column] ?? "")
    .find((cell) => isAnswerList(cell, kindOf(type).isAnswerShape));
  if (example === undefined) return null;
  return (
    <Alert
      showIcon
      type="info"
      role="note"
      className={styles.suggestion}
      title={
        <>
          This column holds lists, such as <code>{truncate(example, LONGEST_EXAMPLE)}</code>. Is each item a
          right answer?
        </>
      }
      action={
        <Button size="small" onClick={onAccept}>
          Accept any of them
        </Button>
      }
    />
  );
}
