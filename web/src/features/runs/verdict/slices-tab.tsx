import { PartitionOutlined } from "@ant-design/icons";
import { formatPercentRange, formatPoints } from "@domain/format.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { type Slice, sliceName } from "@domain/stats/slices.ts";
import { seenFrom } from "@domain/stats/verdict/comparisons.ts";
import { formatPointRange } from "@domain/stats/verdict/sentence.ts";
import { Alert, Button, Select, Table, Tag } from "antd";
import { type ReactNode, useState } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { useSlices } from "@/data/runs/verdict/parts.ts";
import { Score } from "@/ui/figures/score.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { useAddress } from "../use-address.ts";
import { GroupDrawer, type OpenedGroup } from "./group-drawer.tsx";
import styles from "./verdict.module.css";

const PAGES = { pageSize: 20, hideOnSinglePage: true, showSizeChanger: false };

function SliceScore({
  slice,
  id,
  baseline,
}: {
  slice: Slice;
  id: string;
  baseline: ConfigSummary;
}): ReactNode {
  const own = slice.configs.find((config) => config.id === id);
  const gap = seenFrom(baseline.id, slice.comparisons).find(({ b }) => b === id);
  return (
    <div className="numeric">
      {gap?.significant && (
        <Tag color={gap.diff < 0 ? "error" : "success"}>{gap.diff < 0 ? "Worse" : "Better"}</Tag>
      )}{" "}
      <Score value={own?.mean ?? null} />
      {own && own.scored > 0 && <div className={styles.quiet}>{formatPercentRange(own.ci)}</div>}
      {gap && (
        <div className={styles.quiet}>
          {gap.diff > 0 && "+"}
          {formatPoints(gap.diff)} on {baseline.label} ({formatPointRange(gap.ci)})
        </div>
      )}
    </div>
  );
}

function SliceTable({
  run,
  configs,
  slices,
}: {
  run: Run;
  configs: ConfigSummary[];
  slices: Slice[];
}): ReactNode {
  const [opened, setOpened] = useState<OpenedGroup>();
  const baseline = configs[run.baseline_position ?? 0];
  const open = ({ column, value, rows }: Slice): void =>
    setOpened({ group: { column, value }, total: rows, title: `Where ${sliceName({ column, value })}` });
  return (
    <>
      {slices
        .flatMap(({ warnings }) => warnings)
        .slice(0, 3)
        .map((warning) => (
          <Alert key={warning} type="warning" showIcon title={warning} />
        ))}
      <Table<Slice>
        size="small"
        rowKey={({ column, value }) => JSON.stringify([column, value])}
        dataSource={slices}
        pagination={PAGES}
        scroll={{ x: "max-content" }}
        columns={[
          { title: "Slice", render: (_, slice) => sliceName(slice) },
          {
            title: "Samples",
            align: "right",
            render: (_, slice) => (
              <Button type="link" size="small" onClick={() => open(slice)}>
                {countOf(slice.rows, "sample")}
              </Button>
            ),
          },
          ...configs.map(({ id, label }) => ({
            title: label,
            align: "right" as const,
            render: (_: unknown, slice: Slice) =>
              baseline && <SliceScore slice={slice} id={id} baseline={baseline} />,
          })),
        ]}
      />
      {opened && (
        <GroupDrawer {...opened} runId={run.id} configs={configs} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}

export function SlicesTab({ run, configs }: { run: Run; configs: ConfigSummary[] }): ReactNode {
  const [address, changeAddress] = useAddress();
  const column = run.columns.find((name) => name === address.get("by"));
  return (
    <div className={styles.stack}>
      <div className={styles.controls}>
        <label className={styles.field}>
          Split by
          <Select
            allowClear
            showSearch
            className={styles.rival}
            placeholder="Every column of groups"
            value={column}
            options={run.columns.map((name) => ({ value: name, label: name }))}
            onChange={(by) => changeAddress({ by })}
          />
        </label>
        <span className={styles.quiet}>
          {run.early_stop
            ? "This session stopped early, so differences with what it dropped are not tested."
            : "Better and Worse allow for the number of slices. The 100 largest of a column are shown."}
        </span>
      </div>
      <Loaded query={useSlices(run.id, column)} failure="Failed to load the slices">
        {(slices) =>
          slices.length > 0 ? (
            <SliceTable run={run} configs={configs} slices={slices} />
          ) : (
            <EmptyState
              icon={<PartitionOutlined />}
              title="No column looks like a set of groups"
              hint="Choose a column, or add one such as language or topic to the dataset."
            />
          )
        }
      </Loaded>
    </div>
  );
}
