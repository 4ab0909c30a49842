import type { StoredResult } from "@domain/runs/run-rows.ts";
import { cleanText } from "@domain/text.ts";
import { Input } from "antd";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { useCommentResult } from "@/data/runs/mutations.ts";
import shared from "../runs.module.css";
import { DraftNotice } from "@/ui/drafts/draft-notice.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
import styles from "./results.module.css";

/** Saved when the box loses the focus, or its dialog closes. */
export function Comments({ result }: { result: StoredResult }): ReactNode {
  const typed = useTypedText(`comment.${result.id}`, result.comments);
  const text = typed.value;
  const { mutate, variables, isError, isSuccess } = useCommentResult(result.run_id, result.id);
  const sent = isError ? result.comments : (variables ?? result.comments);

  function save(): void {
    if (typed.isTyped && text !== sent) typed.clearOnceSaved(() => mutate(text));
  }
  const saveOnClose = useEffectEvent(save);
  useEffect(() => () => saveOnClose(), []);

  return (
    <section className={shared.section}>
      <h3>Comments</h3>
      <DraftNotice draft={typed} gap={8} />
      <Input.TextArea
        aria-label="Comments"
        maxLength={10_000}
        autoSize={{ minRows: 2, maxRows: 8 }}
        value={text}
        onChange={({ target }) => typed.set(cleanText(target.value))}
        onBlur={save}
      />
      <div role="status" className={styles.note}>
        {isSuccess && text === sent && "Saved!"}
      </div>
    </section>
  );
}
