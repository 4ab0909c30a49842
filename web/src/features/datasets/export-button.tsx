import { DownloadOutlined } from "@ant-design/icons";
import { FORMAT_NAMES, FORMATS } from "@domain/files/table.ts";
import { fileName } from "@domain/files/write-text.ts";
import { Button, Dropdown } from "antd";
import type { ReactNode } from "react";
import type { Dataset } from "@/data/datasets/queries.ts";
import { useExportDataset } from "@/data/datasets/transfer.ts";
import { download } from "@/ui/download.ts";

export function ExportButton({ dataset }: { dataset: Dataset }): ReactNode {
  const exportDataset = useExportDataset(dataset.id);
  const items = FORMATS.map((format) => ({
    key: format,
    label: FORMAT_NAMES[format],
    onClick: () =>
      exportDataset.mutate(format, { onSuccess: (file) => download(file, fileName(dataset.name, format)) }),
  }));
  return (
    <Dropdown autoFocus trigger={["click"]} menu={{ items }} disabled={dataset.row_count === 0}>
      <Button icon={<DownloadOutlined aria-hidden />} loading={exportDataset.isPending}>
        Export
      </Button>
    </Dropdown>
  );
}
