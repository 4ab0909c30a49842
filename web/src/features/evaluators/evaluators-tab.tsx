import { Typography } from "antd";
import type { ReactNode } from "react";
import { Panel } from "@/ui/layout/panel.tsx";
import { AddEvaluatorButton } from "./add-evaluator-button.tsx";
import { EvaluatorList } from "./evaluator-list.tsx";
import styles from "./evaluators.module.css";
import type { EvaluatorScope } from "./lazy-evaluator-dialog.tsx";

interface Props extends EvaluatorScope {
  /** Other ways to add KPIs, shown before the Add button. */
  actions?: ReactNode;
}

export function EvaluatorsTab({ actions, ...scope }: Props): ReactNode {
  return (
    <Panel
      toolbar={
        <Typography.Text type="secondary">
          Each KPI scores every output from 0 to 1, with a judge model or a free check.
        </Typography.Text>
      }
      actions={
        <>
          {actions}
          <AddEvaluatorButton {...scope} />
        </>
      }
    >
      <div className={styles.inset}>
        <EvaluatorList {...scope} />
      </div>
    </Panel>
  );
}
