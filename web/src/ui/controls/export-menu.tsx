import { DownloadOutlined } from "@ant-design/icons";
import { FORMAT_NAMES, type ExportFormat, type Format } from "@domain/files/table.ts";
import { fileName } from "@domain/files/file-name.ts";
import { Button, Dropdown } from "antd";
import type { ReactNode } from "react";
import { download } from "./download.ts";

export const RESULT_FORMATS = ["csv", "jsonl", "xlsx"] as const;

interface Props {
  label?: string;
  /** Of the file. */
  name: string;
  /** What the file will hold, said above the formats. */
  holds?: string;
  formats: readonly Format[];
  /** It reports its own failure. */
  mutation: { mutateAsync: (format: ExportFormat) => Promise<Blob>; isPending: boolean };
  /** Its rows hold images or PDFs. */
  hasFiles?: boolean;
  disabled?: boolean;
}

export function ExportMenu({
  label = "Export",
  name,
  holds,
  formats,
  mutation,
  hasFiles = false,
  disabled = false,
}: Props): ReactNode {
  // Awaited, since a mutation's callbacks are dropped once the user has left this screen.
  async function save(format: ExportFormat): Promise<void> {
    const file = await mutation.mutateAsync(format).catch(() => undefined);
    if (file) download(file, fileName(name, format));
  }

  const choices = [...formats, ...(hasFiles ? ["zip" as const] : [])].map((format) => ({
    key: format,
    label: format === "zip" ? "CSV with its files (ZIP)" : FORMAT_NAMES[format],
    onClick: () => void save(format),
  }));
  const items = holds ? [{ key: "holds", type: "group" as const, label: holds, children: choices }] : choices;
  return (
    <Dropdown autoFocus trigger={["click"]} menu={{ items }} disabled={disabled || mutation.isPending}>
      <Button icon={<DownloadOutlined aria-hidden />} loading={mutation.isPending} aria-haspopup="menu">
        {label}
      </Button>
    </Dropdown>
  );
}
