import { DownloadOutlined } from "@ant-design/icons";
import { FORMAT_NAMES } from "@domain/files/table.ts";
import { fileName } from "@domain/files/write-text.ts";
import { Button, Dropdown } from "antd";
import type { ReactNode } from "react";
import { useExportRun } from "@/data/runs/export.ts";
import { download } from "@/ui/download.ts";
import type { SessionResults } from "./use-session-results.ts";

const FORMATS = ["csv", "jsonl", "xlsx"] as const;

export function ExportButton({ results: { run, configs } }: { results: SessionResults }): ReactNode {
  const { mutate, isPending } = useExportRun(run, configs);
  const items = FORMATS.map((format) => ({
    key: format,
    label: FORMAT_NAMES[format],
    onClick: () => mutate(format, { onSuccess: (file) => download(file, fileName(run.name, format)) }),
  }));
  return (
    <Dropdown trigger={["click"]} autoFocus disabled={isPending} menu={{ items }}>
      <Button icon={<DownloadOutlined aria-hidden />} loading={isPending} aria-haspopup="menu">
        Export
      </Button>
    </Dropdown>
  );
}
