import { PlusOutlined, TableOutlined } from "@ant-design/icons";
import { Button, Typography } from "antd";
import { useState, type ReactNode } from "react";
import { SAMPLES_PER_PAGE, type Dataset } from "@/data/datasets/queries.ts";
import { countOf } from "@/ui/count-of.ts";
import { EmptyState } from "@/ui/empty-state.tsx";
import { Pager } from "@/ui/pager.tsx";
import { Panel } from "@/ui/panel.tsx";
import { AddSampleDrawer } from "./add-sample-drawer.tsx";
import { describeColumns } from "./columns.ts";
import { SampleTable } from "./sample-table.tsx";

interface Props {
  dataset: Dataset;
  neededColumns: string[];
  hasVariables: boolean;
  selector: ReactNode;
}

function NoSamples({
  neededColumns,
  hasVariables,
  children,
}: Omit<Props, "dataset" | "selector"> & { children: ReactNode }): ReactNode {
  return (
    <EmptyState
      icon={<TableOutlined />}
      title={hasVariables ? "No samples yet" : "No variables detected"}
      hint={
        hasVariables
          ? `Each sample gives a value for ${neededColumns.map((name) => `{${name}}`).join(", ")}. Every prompt runs once on each sample.`
          : "Write a {variable} in a prompt to fill it from samples. Without one, a sample's input is sent as the last user message."
      }
    >
      {children}
    </EmptyState>
  );
}

export function SamplesPanel({ dataset, neededColumns, hasVariables, selector }: Props): ReactNode {
  const [wantedPage, setPage] = useState(1);
  const [isAdding, setAdding] = useState(false);
  const lastPage = Math.max(1, Math.ceil(dataset.row_count / SAMPLES_PER_PAGE));
  const page = Math.min(wantedPage, lastPage);
  const columns = describeColumns(dataset, neededColumns);

  return (
    <Panel
      toolbar={
        <>
          {selector}
          <Typography.Text type="secondary">{countOf(dataset.row_count, "sample")}</Typography.Text>
        </>
      }
      actions={
        <Button icon={<PlusOutlined aria-hidden />} onClick={() => setAdding(true)}>
          Add Sample
        </Button>
      }
      footer={
        lastPage > 1 && (
          <Pager page={page} pageSize={SAMPLES_PER_PAGE} total={dataset.row_count} onChange={setPage} />
        )
      }
    >
      {dataset.row_count > 0 ? (
        <SampleTable datasetId={dataset.id} columns={columns} page={page} />
      ) : (
        <NoSamples neededColumns={neededColumns} hasVariables={hasVariables}>
          <Button onClick={() => setAdding(true)}>Add the first sample</Button>
        </NoSamples>
      )}
      {isAdding && (
        <AddSampleDrawer
          datasetId={dataset.id}
          columns={columns}
          onAdded={() => setPage(Infinity)}
          onClose={() => setAdding(false)}
        />
      )}
    </Panel>
  );
}
