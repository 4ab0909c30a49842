import { Button, Modal } from "antd";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { useWorkspace } from "@/data/workspaces/queries.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { CopyField } from "@/ui/text/copy-field.tsx";

interface Props {
  runId: string;
  kpi: string;
}

function AskDialog({ runId, kpi, onClose }: Props & { onClose: () => void }): ReactNode {
  useReturnFocus();
  const { id, name, personal } = useWorkspace();
  return (
    <Modal
      open
      title="Ask a colleague to grade"
      width={560}
      footer={<Button onClick={onClose}>Close</Button>}
      onCancel={onClose}
    >
      {personal ? (
        <p>
          Only you can open this session, because it is in your personal workspace. Create a team workspace
          from the menu under the logo, move the task there from its page, and invite your colleague as a
          reviewer.
        </p>
      ) : (
        <>
          <p>
            This link opens the outputs one by one, also on a phone, without the judge&apos;s scores or
            anyone&apos;s grades. Everyone gets the same outputs first, so you can see how well you agree.
          </p>
          <CopyField
            name="link"
            value={`${location.origin}/test-results/${runId}/grade?${new URLSearchParams({ kpi })}`}
          />
          <p>
            It works for the <Link to={`/workspaces/${id}`}>members of {name}</Link>. Anyone else must first
            be invited, and a reviewer&apos;s role is enough.
          </p>
        </>
      )}
    </Modal>
  );
}

export function AskColleagueButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Ask a colleague</Button>
      {isOpen && <AskDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
