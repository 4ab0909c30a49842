import { formatCount, formatPoints } from "@domain/format.ts";
import { costAgainst } from "@domain/stats/baselines/baseline-sentence.ts";
import type { BaselineComparison, BaselineVerdict } from "@domain/stats/baselines/baseline.ts";
import type { RatedConfig } from "@domain/stats/verdict/run-verdict.ts";
import { Button, Table, type TableColumnType } from "antd";
import type { ReactNode } from "react";
import type { Change } from "@/data/runs/verdict/queries.ts";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { FindingTag } from "./finding-tag.tsx";
import styles from "./verdict.module.css";
import { formatGap, nameById } from "./wording.ts";

interface Props {
  baseline: BaselineVerdict;
  configs: RatedConfig[];
  shown: Change | undefined;
  onShow: (change: Change) => void;
}

function marginText(
  { no_worse, worst, rows, low_coverage, method, diff }: BaselineComparison,
  margin: number,
): string {
  if (no_worse) return "Yes";
  if (rows === 0 || low_coverage) return "Cannot tell";
  if (method === "early_stop" && diff > -margin) return "Stopped too soon to tell";
  return `Could be ${formatPoints(-worst)} worse`;
}

export function BaselineTable({ baseline, configs, shown, onShow }: Props): ReactNode {
  function countColumn(direction: "better" | "worse"): TableColumnType<BaselineComparison> {
    const better = direction === "better";
    return {
      title: `Rows ${direction}`,
      align: "right",
      render: (_, { b, [direction]: count }) => {
        const isShown = shown?.configId === b && shown.better === better;
        return (
          <Button
            size="small"
            className={styles.count}
            type={isShown ? "primary" : "default"}
            disabled={count === 0}
            aria-pressed={isShown}
            aria-label={`${count} ${direction} in ${nameById(b, configs)}`}
            onClick={() => onShow({ configId: b, baselineId: baseline.id, better })}
          >
            {formatCount(count)}
          </Button>
        );
      },
    };
  }

  function costText({ b }: BaselineComparison): string {
    return costAgainst(configs.find(({ id }) => id === b)?.avg_cost ?? null, baseline.avg_cost) ?? "–";
  }

  return (
    <Table<BaselineComparison>
      size="small"
      rowKey="b"
      pagination={false}
      dataSource={baseline.comparisons}
      columns={[
        { title: "Configuration", render: (_, { b }) => nameById(b, configs) },
        numberColumn<BaselineComparison>("Gap in points (95% interval)", formatGap),
        { title: "Finding", render: (_, comparison) => <FindingTag comparison={comparison} /> },
        { title: "Within the margin", render: (_, comparison) => marginText(comparison, baseline.margin) },
        numberColumn("Cost", costText),
        countColumn("better"),
        countColumn("worse"),
      ]}
    />
  );
}
