import { FileExclamationOutlined, FileImageOutlined } from "@ant-design/icons";
import { nameOf, readReference } from "@domain/attachments/source.ts";
import { use, useEffect, useRef, useState, type ReactNode } from "react";
import { FileStore } from "./file-store.ts";
import { FileViewer } from "./file-viewer.tsx";
import { usePicture } from "./use-picture.ts";
import styles from "./values.module.css";

/** A file's picture and name, which open it. A file can take megabytes, so it is fetched only once it is on screen. */
export function Thumbnail({ source, small = false }: { source: string; small?: boolean }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const [wasSeen, setSeen] = useState(false);
  const [isOpen, setOpen] = useState(false);
  const { url, pages, problem } = usePicture(source, 1, wasSeen);
  const canOpen = url !== undefined || (use(FileStore) !== null && readReference(source) !== undefined);
  const name = nameOf(source);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setSeen(true);
    });
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, []);

  const icon = problem ? <FileExclamationOutlined aria-hidden /> : <FileImageOutlined aria-hidden />;
  return (
    <>
      <button
        ref={button}
        type="button"
        className={styles.thumbnail}
        data-small={small}
        disabled={!canOpen}
        aria-label={`Open ${name}`}
        onClick={() => setOpen(true)}
      >
        <span className={styles.picture}>{url ? <img src={url} alt="" /> : icon}</span>
        <span className={styles.name}>
          {name}
          {pages > 1 && ` · ${pages} pages`}
          {problem && ` · ${problem}`}
        </span>
      </button>
      {isOpen && <FileViewer source={source} onClose={() => setOpen(false)} />}
    </>
  );
}

export function Thumbnails({ sources, small }: { sources: string[]; small?: boolean }): ReactNode {
  return (
    <span className={styles.thumbnails}>
      {sources.map((source, index) => (
        <Thumbnail key={index} source={source} small={small} />
      ))}
    </span>
  );
}
