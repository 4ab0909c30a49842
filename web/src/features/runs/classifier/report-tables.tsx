import type { ConfusionCell, LabelMetrics } from "@domain/evaluators/classifier.ts";
import { formatCount, formatPercent } from "@domain/format.ts";
import { Button, Table, type TableColumnType } from "antd";
import type { ReactNode } from "react";
import { countOf } from "@/ui/text/count-of.ts";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { NO_LABEL } from "./wording.ts";

const PAGES = { pageSize: 10, hideOnSinglePage: true, showSizeChanger: false };

function metricColumn(
  title: string,
  metric: Exclude<keyof LabelMetrics, "label">,
  format = formatPercent,
): TableColumnType<LabelMetrics> {
  return {
    ...numberColumn<LabelMetrics>(title, (row) =>
      row[metric] === null ? "never given" : format(row[metric]),
    ),
    sorter: (a, b) => (a[metric] ?? 0) - (b[metric] ?? 0),
  };
}

export function LabelsTable({ labels }: { labels: LabelMetrics[] }): ReactNode {
  return (
    <Table<LabelMetrics>
      size="small"
      rowKey="label"
      dataSource={labels}
      pagination={PAGES}
      showSorterTooltip={false}
      columns={[
        { title: "Label", dataIndex: "label", ellipsis: true, width: "40%" },
        metricColumn("Precision", "precision"),
        metricColumn("Recall", "recall"),
        { ...metricColumn("F1", "f1"), defaultSortOrder: "ascend" },
        metricColumn("Outputs", "support", (count) => formatCount(count)),
      ]}
    />
  );
}

interface ConfusionsProps {
  confusions: ConfusionCell[];
  onOpen: (cell: ConfusionCell) => void;
}

export function ConfusionsTable({ confusions, onOpen }: ConfusionsProps): ReactNode {
  return (
    <Table<ConfusionCell>
      size="small"
      rowKey={({ expected, given }) => JSON.stringify([expected, given])}
      dataSource={confusions}
      pagination={PAGES}
      locale={{ emptyText: "Every output has the expected label." }}
      columns={[
        { title: "Expected", dataIndex: "expected", ellipsis: true },
        { title: "Given", ellipsis: true, render: (_, { given }) => given ?? <i>{NO_LABEL}</i> },
        {
          title: "How often",
          align: "right",
          width: 160,
          render: (_, cell) => (
            <Button type="link" size="small" onClick={() => onOpen(cell)}>
              {countOf(cell.count, "output")}
            </Button>
          ),
        },
      ]}
    />
  );
}
