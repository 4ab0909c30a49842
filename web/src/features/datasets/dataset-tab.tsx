import { DatabaseOutlined, PlusOutlined } from "@ant-design/icons";
import { Flex, Select, Typography } from "antd";
import type { ReactNode } from "react";
import { useCreateDataset } from "@/data/datasets/mutations.ts";
import { useDatasets } from "@/data/datasets/queries.ts";
import { countOf } from "@/ui/count-of.ts";
import { datedName } from "@/ui/dated-name.ts";
import { EmptyState } from "@/ui/empty-state.tsx";
import { IconButton } from "@/ui/icon-button.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loading } from "@/ui/loading.tsx";
import { Panel } from "@/ui/panel.tsx";
import { SamplesPanel } from "./samples-panel.tsx";

interface Props {
  datasetId: string | null;
  /** The columns that the prompts read. */
  neededColumns: string[];
  /** Without variables, the prompts read the input column. */
  hasVariables: boolean;
  onSelect: (datasetId: string) => void;
}

export function DatasetTab({ datasetId, onSelect, ...prompts }: Props): ReactNode {
  const query = useDatasets();
  const createDataset = useCreateDataset();
  const datasets = query.data;
  const dataset = datasets?.find(({ id }) => id === datasetId);

  if (!datasets && query.error) return <LoadError title="Failed to fetch datasets" query={query} />;
  if (!datasets || (datasetId !== null && !dataset && query.isFetching))
    return <Loading label="Loading datasets..." />;

  const selector = (
    <Flex gap={4}>
      <Select
        aria-label="Dataset"
        placeholder="Select Dataset"
        notFoundContent="No datasets available"
        style={{ width: 360 }}
        showSearch={{ optionFilterProp: "label" }}
        popupMatchSelectWidth={480}
        value={dataset?.id}
        onChange={onSelect}
        options={datasets.map(({ id, name, row_count }) => ({ value: id, label: name, size: row_count }))}
        optionRender={({ data }) => (
          <Flex justify="space-between" gap={12}>
            <Typography.Text ellipsis>{data.label}</Typography.Text>
            <Typography.Text type="secondary" className="numeric">
              {countOf(data.size, "sample")}
            </Typography.Text>
          </Flex>
        )}
      />
      <IconButton
        label="New dataset"
        size="middle"
        icon={<PlusOutlined />}
        loading={createDataset.isPending}
        onClick={() =>
          createDataset.mutate(datedName("New Dataset"), { onSuccess: ({ id }) => onSelect(id) })
        }
      />
    </Flex>
  );

  if (dataset) return <SamplesPanel key={dataset.id} dataset={dataset} selector={selector} {...prompts} />;
  return (
    <Panel toolbar={selector}>
      <EmptyState
        icon={<DatabaseOutlined />}
        title={datasets.length === 0 ? "No datasets available" : "No dataset selected"}
        hint="Choose or create the dataset whose samples fill the prompts' variables."
      />
    </Panel>
  );
}
