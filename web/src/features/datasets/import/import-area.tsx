import { UploadOutlined } from "@ant-design/icons";
import { messageOf } from "@domain/text.ts";
import { Button } from "antd";
import { useEffect, useEffectEvent, useState, type DragEvent, type ReactNode } from "react";
import { useToast } from "@/ui/states/use-toast.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
import { AttachDialog } from "./attach-dialog.tsx";
import { type Dropped, droppedFiles, isAttachment, withoutHidden } from "./dropped-files.ts";
import styles from "./import.module.css";
import { PreviewDialog, type ImportTarget } from "./preview-dialog.tsx";
import { pastedFile, SourceDialog } from "./source-dialog.tsx";

const TABLE_ENDING = /\.(csv|tsv|jsonl?|ya?ml|xlsx)$/i;

function fileInPaste({ target, clipboardData }: ClipboardEvent): File | undefined {
  if (target instanceof Element && target.closest("input, textarea, [contenteditable], [role=dialog]"))
    return undefined;
  // A spreadsheet also puts a picture of the cells on the clipboard, so text comes first.
  const text = clipboardData?.getData("text/plain") ?? "";
  return /[\r\n]/.test(text.trim()) ? pastedFile(text) : clipboardData?.files[0];
}

/** Takes a table, or images and PDFs, that are dropped on it, pasted outside any field, or picked through the button that it hands its child. */
export function ImportArea({
  children,
  ...target
}: ImportTarget & { children: (importButton: ReactNode) => ReactNode }): ReactNode {
  const [source, setSource] = useState<File | "choosing" | null>(null);
  const [isDragging, setDragging] = useState(false);
  const [attachments, setAttachments] = useState<Dropped[]>([]);
  const pasted = useTypedText(`import.${target.taskId}`, "");
  const toast = useToast();
  const isPreviewing = source instanceof File;

  /** A table that comes with its pictures is imported first, so that they have names to match. */
  function take(given: Dropped[]): void {
    const files = given.length > 1 ? withoutHidden(given) : given;
    const attached = files.filter(isAttachment);
    const others = files.filter((file) => !isAttachment(file));
    const [table, another] =
      attached.length > 0 ? others.filter(({ path }) => TABLE_ENDING.test(path)) : others;
    if (files.length === 0) toast({ type: "warning", message: "The folder has no files." });
    else if ((another && attached.length === 0) || isPreviewing || attachments.length > 0)
      toast({ type: "warning", message: "Import one file at a time." });
    else {
      setSource(table && !another ? table.file : null);
      setAttachments(attached);
    }
  }

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    const file = fileInPaste(event);
    if (file && source === null) take([{ path: file.name, file }]);
  });

  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDragging(!isPreviewing);
  }

  function onDrop(event: DragEvent): void {
    setDragging(false);
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(take, (error: unknown) =>
      toast({ type: "error", message: `The folder cannot be read. ${messageOf(error)}` }),
    );
  }

  const close = (): void => setSource(null);
  return (
    <div
      className={styles.area}
      data-dragging={isDragging}
      onDragOver={onDragOver}
      onDragLeave={() => setDragging(false)}
      onDrop={onDrop}
    >
      {children(
        <Button icon={<UploadOutlined aria-hidden />} onClick={() => setSource("choosing")}>
          Import
        </Button>,
      )}
      {source === "choosing" && <SourceDialog pasted={pasted} onFiles={take} onClose={close} />}
      {isPreviewing && <PreviewDialog {...target} file={source} onImported={pasted.clear} onClose={close} />}
      {source === null && attachments.length > 0 && (
        <AttachDialog {...target} dropped={attachments} onClose={() => setAttachments([])} />
      )}
    </div>
  );
}
