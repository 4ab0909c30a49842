import { Alert, Button } from "antd";
import type { ReactNode } from "react";

export interface FoundDraft {
  /** An outdated draft was typed over a value that has changed since, so it waits to be asked for. */
  found: "restored" | "outdated" | null;
  restore: () => void;
  clear: () => void;
}

/** Says that the fields hold earlier typing, or could. */
export function DraftNotice({ draft, gap = 16 }: { draft: FoundDraft; gap?: number }): ReactNode {
  if (draft.found === null) return null;
  const isOutdated = draft.found === "outdated";
  return (
    <Alert
      role="status"
      type={isOutdated ? "warning" : "info"}
      style={{ marginBottom: gap, paddingBlock: 4 }}
      title={isOutdated ? "This has changed since your unsaved edit." : "Restored what you typed earlier."}
      action={
        <>
          {isOutdated && (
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
