import { contentIndex, contentOf } from "@domain/prompts/prompt-content.ts";
import { isBlankMessage } from "@domain/prompts/prompt.ts";
import { Alert, Button, Flex } from "antd";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import { useEditPromptText } from "@/data/tasks/variants/save-prompt.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { CodeEditor } from "@/ui/editors/code-editor.tsx";
import { DraftNotice } from "@/ui/drafts/draft-notice.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
import { useChangedBy } from "@/data/workspaces/authors.ts";
import { useCanEdit } from "@/ui/controls/editing.tsx";
import styles from "./prompts.module.css";

function draftName({ id }: Variant): string {
  return `content.${id}`;
}

function ContentEditor({ variant, onClose }: { variant: Variant; onClose: () => void }): ReactNode {
  const stored = contentOf(variant.messages);
  const [original] = useState(stored);
  const typed = useTypedText(draftName(variant), original);
  const text = typed.value;
  const editText = useEditPromptText(variant);
  const changedBy = useChangedBy();

  function save(): void {
    if (text === original) onClose();
    else typed.clearOnceSaved(() => editText.mutate({ content: text }, { onSuccess: onClose }));
  }

  function cancel(): void {
    typed.clear();
    onClose();
  }

  return (
    <>
      <DraftNotice draft={typed} gap={0} />
      <CodeEditor
        autoFocus
        bordered
        aria-label="Prompt content"
        language="prompt"
        className={styles.editor}
        value={text}
        onChange={typed.set}
      />
      {stored !== original && !editText.isPending && (
        <Alert
          type="warning"
          title={`Changed ${changedBy(variant.updated_by)}. Save replaces that text with yours.`}
        />
      )}
      <Flex gap={8} justify="end">
        <Button size="small" onClick={cancel}>
          Cancel
        </Button>
        <Button
          size="small"
          type="primary"
          disabled={text.trim() === ""}
          loading={editText.isPending}
          onClick={save}
        >
          Save
        </Button>
      </Flex>
    </>
  );
}

function OtherMessages({ messages }: Pick<Variant, "messages">): ReactNode {
  return messages.map(({ id, role, content }) => (
    <div key={id} className={styles.message}>
      <span>{role}</span>
      <div className="mono">{content}</div>
    </div>
  ));
}

/** A variant's content, which a click edits. Expanded, it stands among the variant's other messages. */
export function PromptContent({ variant, isExpanded }: { variant: Variant; isExpanded: boolean }): ReactNode {
  const content = contentOf(variant.messages);
  const [isEditing, setEditing] = useState(useTypedText(draftName(variant), content).found !== null);
  const canEdit = useCanEdit();
  const index = contentIndex(variant.messages);
  const at = index === -1 ? variant.messages.length : index;
  const around = (from: number, to?: number): ReactNode =>
    isExpanded && (
      <OtherMessages
        messages={variant.messages.slice(from, to).filter((message) => !isBlankMessage(message))}
      />
    );

  return (
    <>
      {around(0, at)}
      {isEditing ? (
        <ContentEditor variant={variant} onClose={() => setEditing(false)} />
      ) : (
        <button
          type="button"
          disabled={!canEdit}
          title={canEdit ? "Click to edit" : undefined}
          className={clsx(styles.content, "mono")}
          data-expanded={isExpanded}
          onClick={() => setEditing(true)}
        >
          <span className="visually-hidden">Edit content: </span>
          <span>{content.trim() === "" ? <i>Empty prompt. Click to write it.</i> : content}</span>
        </button>
      )}
      {around(at + 1)}
    </>
  );
}
