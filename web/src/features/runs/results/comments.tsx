import type { StoredResult } from "@domain/runs/run-rows.ts";
import { cleanText } from "@domain/text.ts";
import { Input } from "antd";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { useCommentResult } from "@/data/runs/mutations.ts";
import shared from "../runs.module.css";
import styles from "./results.module.css";

/** Saved when the box loses the focus, or its dialog closes. */
export function Comments({ result }: { result: StoredResult }): ReactNode {
  const [text, setText] = useState(result.comments);
  const { mutate, variables, isError, isSuccess } = useCommentResult(result.run_id, result.id);
  const sent = isError ? result.comments : (variables ?? result.comments);

  function save(): void {
    if (text !== sent) mutate(text);
  }
  const saveOnClose = useEffectEvent(save);
  useEffect(() => () => saveOnClose(), []);

  return (
    <section className={shared.section}>
      <h3>Comments</h3>
      <Input.TextArea
        aria-label="Comments"
        maxLength={10_000}
        autoSize={{ minRows: 2, maxRows: 8 }}
        value={text}
        onChange={({ target }) => setText(cleanText(target.value))}
        onBlur={save}
      />
      <div role="status" className={styles.note}>
        {isSuccess && text === sent && "Saved!"}
      </div>
    </section>
  );
}
