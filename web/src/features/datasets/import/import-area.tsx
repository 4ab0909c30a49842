import { UploadOutlined } from "@ant-design/icons";
import { Button } from "antd";
import { useEffect, useState, type DragEvent, type ReactNode } from "react";
import { useToast } from "@/ui/states/use-toast.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
import styles from "./import.module.css";
import { PreviewDialog, type ImportTarget } from "./preview-dialog.tsx";
import { pastedFile, SourceDialog } from "./source-dialog.tsx";

function fileInPaste({ target, clipboardData }: ClipboardEvent): File | undefined {
  if (target instanceof Element && target.closest("input, textarea, [contenteditable], [role=dialog]"))
    return undefined;
  // A spreadsheet also puts a picture of the cells on the clipboard, so text comes first.
  const text = clipboardData?.getData("text/plain") ?? "";
  return /[\r\n]/.test(text.trim()) ? pastedFile(text) : clipboardData?.files[0];
}

/** Takes a file that is dropped on it, pasted outside any field, or picked through the button that it hands its child. */
export function ImportArea({
  children,
  ...target
}: ImportTarget & { children: (importButton: ReactNode) => ReactNode }): ReactNode {
  const [source, setSource] = useState<File | "choosing" | null>(null);
  const [isDragging, setDragging] = useState(false);
  const pasted = useTypedText(`import.${target.taskId}`, "");
  const toast = useToast();
  const isPreviewing = source instanceof File;

  useEffect(() => {
    function onPaste(event: ClipboardEvent): void {
      const file = fileInPaste(event);
      if (file) setSource((shown) => shown ?? file);
    }
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDragging(!isPreviewing);
  }

  function onDrop(event: DragEvent): void {
    const [file, another] = event.dataTransfer.files;
    setDragging(false);
    if (!file) return;
    event.preventDefault();
    if (another || isPreviewing) toast({ type: "warning", message: "Import one file at a time." });
    else setSource(file);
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
      {source === "choosing" && <SourceDialog pasted={pasted} onFile={setSource} onClose={close} />}
      {isPreviewing && <PreviewDialog {...target} file={source} onImported={pasted.clear} onClose={close} />}
    </div>
  );
}
