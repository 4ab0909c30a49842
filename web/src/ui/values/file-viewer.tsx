import { DownloadOutlined } from "@ant-design/icons";
import { nameOf, readReference } from "@domain/attachments/source.ts";
import { messageOf } from "@domain/text.ts";
import { Alert, Button, Flex, Modal } from "antd";
import { use, useState, type ReactNode } from "react";
import { download } from "../controls/download.ts";
import { useReturnFocus } from "../dialogs/use-return-focus.ts";
import { Pager } from "../layout/pager.tsx";
import { Loading } from "../states/loading.tsx";
import { FileStore } from "./file-store.ts";
import { usePicture } from "./use-picture.ts";
import styles from "./values.module.css";

export function FileViewer({ source, onClose }: { source: string; onClose: () => void }): ReactNode {
  useReturnFocus();
  const store = use(FileStore);
  const [page, setPage] = useState(1);
  const [failure, setFailure] = useState<string>();
  const { pages } = usePicture(source, 1);
  const { url, problem = failure } = usePicture(source, page);
  const name = nameOf(source);
  const hash = readReference(source)?.hash;

  function save(stored: string): void {
    store?.fetch(stored).then(
      ({ blob }) => download(blob, name),
      (error: unknown) => setFailure(messageOf(error)),
    );
  }

  const footer = hash && (
    <Flex justify="space-between" align="center">
      <span>{pages > 1 && <Pager page={page} pageSize={1} total={pages} onChange={setPage} />}</span>
      <Button disabled={false} icon={<DownloadOutlined aria-hidden />} onClick={() => save(hash)}>
        Download
      </Button>
    </Flex>
  );
  return (
    <Modal open centered title={name} width={880} footer={footer ?? null} onCancel={onClose}>
      {problem && <Alert type="error" showIcon title={problem} />}
      {!problem && !url && <Loading label="Loading the file..." />}
      {url && (
        <div className={styles.frame}>
          <img className={styles.whole} src={url} alt={pages > 1 ? `Page ${page} of ${name}` : name} />
        </div>
      )}
    </Modal>
  );
}
