import { DownloadOutlined } from "@ant-design/icons";
import { FORMAT_NAMES, type Format } from "@domain/files/table.ts";
import { fileName } from "@domain/files/write-text.ts";
import { Button, Dropdown } from "antd";
import type { ReactNode } from "react";
import { download } from "./download.ts";

interface Props {
  name: string;
  formats: readonly Format[];
  /** It reports its own failure. */
  mutation: { mutateAsync: (format: Format) => Promise<Blob>; isPending: boolean };
  disabled?: boolean;
}

export function ExportMenu({ name, formats, mutation, disabled = false }: Props): ReactNode {
  // Awaited, since a mutation's callbacks are dropped once the user has left this screen.
  async function save(format: Format): Promise<void> {
    const file = await mutation.mutateAsync(format).catch(() => undefined);
    if (file) download(file, fileName(name, format));
  }

  const items = formats.map((format) => ({
    key: format,
    label: FORMAT_NAMES[format],
    onClick: () => void save(format),
  }));
  return (
    <Dropdown autoFocus trigger={["click"]} menu={{ items }} disabled={disabled || mutation.isPending}>
      <Button icon={<DownloadOutlined aria-hidden />} loading={mutation.isPending} aria-haspopup="menu">
        Export
      </Button>
    </Dropdown>
  );
}
