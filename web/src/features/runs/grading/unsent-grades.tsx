import { Alert } from "antd";
import type { ReactNode } from "react";
import { useGradeOutbox } from "@/data/runs/grading/outbox.ts";
import { countOf } from "@/ui/text/count-of.ts";
import styles from "./judge-check.module.css";

export function UnsentGrades(): ReactNode {
  const { waiting, delay, refusal } = useGradeOutbox();
  if (delay !== null && waiting.length > 0) {
    const title = `${countOf(waiting.length, "grade")} not saved yet, but kept in this browser and sent as soon as possible. ${delay}`;
    return <Alert showIcon type="warning" className={styles.unsent} title={title} />;
  }
  if (refusal === null) return null;
  return (
    <Alert showIcon type="error" className={styles.unsent} title={`Failed to save the grade: ${refusal}`} />
  );
}
