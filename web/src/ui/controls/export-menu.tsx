import { DownloadOutlined } from "@ant-design/icons";
import { FORMAT_NAMES, type Format } from "@domain/files/table.ts";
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
  mutation: { mutateAsync: (format: Format) => Promise<Blob>; isPending: boolean };
  disabled?: boolean;
}

export function ExportMenu({
  label = "Export",
  name,
  holds,
  formats,
  mutation,
  disabled = false,
}: Props): ReactNode {
  // Awaited, since a mutation's callbacks are dropped once the user has left this screen.
  async function save(format: Format): Promise<void> {
    const file = await mutation.mutateAsync(format).catch(() => undefined);
    if (file) download(file, fileName(name, format));
  }

  const choices = formats.map((format) => ({
    key: format,
    label: FORMAT_NAMES[format],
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
