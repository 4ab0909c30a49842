import { InboxOutlined } from "@ant-design/icons";
import { BROWSER_FILES, megabytes } from "@domain/files/bounds.ts";
import { Button, Flex, Input, Modal } from "antd";
import { useRef, type ReactNode } from "react";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import type { TypedText } from "@/ui/drafts/use-typed-text.ts";
import { type Dropped, pickedFiles } from "./dropped-files.ts";
import styles from "./import.module.css";

export function pastedFile(text: string): File {
  return new File([text], "Pasted rows");
}

export function SourceDialog({
  pasted,
  onFiles,
  onClose,
}: {
  pasted: TypedText<string>;
  onFiles: (files: Dropped[]) => void;
  onClose: () => void;
}): ReactNode {
  const text = pasted.value;
  const picker = useRef<HTMLInputElement>(null);
  useReturnFocus();

  function cancel(): void {
    pasted.clear();
    onClose();
  }

  return (
    <Modal
      open
      title="Import Samples"
      okText="Preview"
      okButtonProps={{ disabled: text.trim() === "" }}
      onOk={() => onFiles([{ path: "", file: pastedFile(text) }])}
      onCancel={onClose}
      footer={(_, { OkBtn }) => (
        <>
          <Button onClick={cancel}>Cancel</Button>
          <OkBtn />
        </>
      )}
    >
      <Flex vertical gap={12}>
        <div className={styles.target}>
          <EmptyState
            icon={<InboxOutlined />}
            title="Drop a file here"
            hint={`CSV, TSV, JSON, JSON Lines, YAML or XLSX, up to ${megabytes(BROWSER_FILES.bytes)}. Or images and PDFs, also in a folder.`}
          >
            <Button autoFocus onClick={() => picker.current?.click()}>
              Choose a file
            </Button>
          </EmptyState>
          <input
            ref={picker}
            hidden
            multiple
            type="file"
            onChange={({ target }) => target.files?.length && onFiles(pickedFiles(target.files))}
          />
        </div>
        <Input.TextArea
          className="mono"
          aria-label="Rows to import"
          placeholder="Or paste rows here, with their header"
          rows={4}
          value={text}
          onChange={(event) => pasted.set(event.target.value)}
        />
      </Flex>
    </Modal>
  );
}
