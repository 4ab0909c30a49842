import { Alert, Button } from "antd";
import type { ReactNode } from "react";

const NOTICES = {
  restored: "Restored what you typed earlier.",
  /** Typed over a value that has changed since, so it waits to be asked for. */
  outdated: "This has changed since your unsaved edit.",
  /** The stored value changed during the typing. */
  overtaken: "This was changed elsewhere. Saving replaces that with yours.",
};

export interface FoundDraft {
  found: keyof typeof NOTICES | null;
  restore: () => void;
  clear: () => void;
}

/** Says that the fields hold earlier typing, or could. */
export function DraftNotice({ draft, gap = 16 }: { draft: FoundDraft; gap?: number }): ReactNode {
  if (draft.found === null) return null;
  return (
    <Alert
      role="status"
      type={draft.found === "restored" ? "info" : "warning"}
      style={{ marginBottom: gap, paddingBlock: 4 }}
      title={NOTICES[draft.found]}
      action={
        <>
          {draft.found === "outdated" && (
            <Button size="small" type="text" onClick={draft.restore}>
              Restore my edit
            </Button>
          )}
          <Button size="small" type="text" onClick={draft.clear}>
            Discard
          </Button>
        </>
      }
    />
  );
}
