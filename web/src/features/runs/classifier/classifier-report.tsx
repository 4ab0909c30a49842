import {
  classifierMetrics,
  type ConfusionMatrix,
  type ConfusionCell,
} from "@domain/evaluators/classifier.ts";
import { formatCount, formatPercent } from "@domain/format.ts";
import { Tabs } from "antd";
import { useMemo, useState, type ReactNode } from "react";
import { useConfusionMatrix, type Classifier } from "@/data/runs/classifier/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { CellDrawer } from "./cell-drawer.tsx";
import styles from "./classifier.module.css";
import { MatrixGrid } from "./matrix-grid.tsx";
import { ConfusionsTable, LabelsTable } from "./report-tables.tsx";

interface Props extends Classifier {
  /** Names the configuration and the evaluator, where the page shows several. */
  subject?: string;
  /** Shown when the expected values are not a small set of labels. */
  fallback?: ReactNode;
}

function Report({ matrix, subject, ...classifier }: Props & { matrix: ConfusionMatrix }): ReactNode {
  const metrics = useMemo(() => classifierMetrics(matrix), [matrix]);
  const [opened, setOpened] = useState<ConfusionCell>();
  // While the run goes on, the open cell keeps growing.
  const cell = metrics.cells.find(
    ({ expected, given }) => expected === opened?.expected && given === opened.given,
  );
  const hint = [
    subject,
    `${countOf(metrics.total, "output")} in ${countOf(matrix.labels.length, "label")}`,
    matrix.unscored > 0 && `${formatCount(matrix.unscored)} without a score left out`,
  ];
  const figures = {
    Accuracy: metrics.accuracy,
    "Macro precision": metrics.macro.precision,
    "Macro recall": metrics.macro.recall,
    "Macro F1": metrics.macro.f1,
  };

  return (
    <Section title="Classifier report" hint={hint.filter(Boolean).join(" · ")}>
      <dl className={styles.figures}>
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="numeric">{formatPercent(value)}</dd>
          </div>
        ))}
      </dl>
      <Tabs
        size="small"
        items={[
          {
            key: "matrix",
            label: "Confusion matrix",
            children: <MatrixGrid metrics={metrics} onOpen={setOpened} />,
          },
          { key: "labels", label: "By label", children: <LabelsTable labels={metrics.labels} /> },
          {
            key: "confusions",
            label: "Most frequent confusions",
            children: <ConfusionsTable confusions={metrics.confusions} onOpen={setOpened} />,
          },
        ]}
      />
      {cell && <CellDrawer classifier={classifier} cell={cell} onClose={() => setOpened(undefined)} />}
    </Section>
  );
}

export function ClassifierReport({ fallback, ...props }: Props): ReactNode {
  return (
    <Loaded query={useConfusionMatrix(props)} failure="Failed to load the classifier report">
      {(matrix) => (matrix ? <Report {...props} matrix={matrix} /> : fallback)}
    </Loaded>
  );
}
