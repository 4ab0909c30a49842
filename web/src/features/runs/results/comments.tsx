import type { StoredResult } from "@domain/runs/run-rows.ts";
import { cleanText } from "@domain/text.ts";
import { Alert, Button, Flex, Input } from "antd";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { useCommentResult } from "@/data/runs/mutations.ts";
import { useByline, useChangedBy } from "@/data/workspaces/authors.ts";
import { LongText } from "@/ui/text/long-text.tsx";
import shared from "../runs.module.css";
import { DraftNotice } from "@/ui/drafts/draft-notice.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
import styles from "./results.module.css";

/** Saved when the box loses the focus, or its dialog closes. A colleague's newer text is never replaced unasked. */
export function Comments({ result }: { result: StoredResult }): ReactNode {
  const { comments: stored, commented_by: author } = result;
  const typed = useTypedText(`comment.${result.id}`, stored);
  const text = typed.value;
  const { mutate, variables, isPending, isSuccess } = useCommentResult(result.run_id, result.id);
  const byline = useByline()(author);
  const changedBy = useChangedBy();
  const sent = isPending ? variables.text : stored;
  const isOvertaken = typed.found === "overtaken" && !isPending;

  function send(): void {
    typed.clearOnceSaved(() => mutate({ text, seen: sent }));
  }
  function save(): void {
    if (typed.isTyped && text !== sent && !isOvertaken) send();
  }
  const saveOnClose = useEffectEvent(save);
  useEffect(() => () => saveOnClose(), []);

  return (
    <section className={shared.section}>
      <h3>Comments</h3>
      {typed.found !== "overtaken" && <DraftNotice draft={typed} gap={8} />}
      {isOvertaken && (
        <Alert
          type="warning"
          style={{ marginBottom: 8 }}
          title={`Changed ${changedBy(author)} while you were typing. Yours is not saved.`}
          description={
            <>
              <LongText prose text={stored} />
              <Flex gap={8} style={{ marginTop: 8 }}>
                <Button size="small" onClick={send}>
                  Keep mine
                </Button>
                <Button size="small" onClick={typed.clear}>
                  Load theirs
                </Button>
              </Flex>
            </>
          }
        />
      )}
      <Input.TextArea
        aria-label="Comments"
        maxLength={10_000}
        autoSize={{ minRows: 2, maxRows: 8 }}
        value={text}
        onChange={({ target }) => typed.set(cleanText(target.value))}
        onBlur={save}
      />
      <div role="status" className={styles.note}>
        {text === stored && (isSuccess ? "Saved!" : stored && byline && `Last changed${byline}`)}
      </div>
    </section>
  );
}
