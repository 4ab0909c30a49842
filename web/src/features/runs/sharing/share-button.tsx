import { LinkOutlined } from "@ant-design/icons";
import { Button, Modal } from "antd";
import { useState, type ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { useSetShared, useShareLink } from "@/data/runs/sharing.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { CopyField } from "@/ui/text/copy-field.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { listOf, quoted } from "@/ui/text/list-of.ts";

function ShareDialog({ run, onClose }: { run: Run; onClose: () => void }): ReactNode {
  useReturnFocus();
  const link = useShareLink(run.id);
  const setShared = useSetShared(run.id);
  const isShared = Boolean(link.data);
  const footer = (
    <>
      <Button onClick={onClose}>Close</Button>
      <Button
        type={isShared ? "default" : "primary"}
        danger={isShared}
        disabled={link.data === undefined}
        loading={setShared.isPending}
        onClick={() => setShared.mutate(!isShared)}
      >
        {isShared ? "Revoke link" : "Create link"}
      </Button>
    </>
  );
  return (
    <Modal
      open
      title="Share this session"
      width={560}
      footer={footer}
      styles={{ body: { overflowWrap: "anywhere" } }}
      onCancel={onClose}
    >
      <p>
        <strong>Anyone who has the link can read this session, with no account</strong>, until you revoke it.
        They see its prompts, KPIs, verdict and costs, and its {countOf(run.row_count, "sample")} with their
        outputs and scores
        {run.columns.length > 0 && `, in every column: ${listOf(run.columns.map(quoted))}`}.
      </p>
      <p>
        They see no comments, grades, people or other sessions, so not how it compares with the previous run.
        Of an attached image or PDF they see only the name. They can change nothing.
      </p>
      <Loaded query={link} failure="Failed to fetch the link">
        {(url) => url && <CopyField name="link" value={url} />}
      </Loaded>
    </Modal>
  );
}

export function ShareButton({ run }: { run: Run }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={<LinkOutlined aria-hidden />} onClick={() => setOpen(true)}>
        Share
      </Button>
      {isOpen && <ShareDialog run={run} onClose={() => setOpen(false)} />}
    </>
  );
}
