import { misreadVariables, withHistory } from "@domain/prompts/misread-variables.ts";
import { fileTypesOf, readVariables } from "@domain/prompts/variable.ts";
import { Button } from "antd";
import type { ReactNode } from "react";
import { useDeclareFileVariable } from "@/data/datasets/attach.ts";
import { useDatasetRows } from "@/data/datasets/queries.ts";
import { useTask } from "@/data/tasks/queries.ts";
import { variantDrafts } from "@/data/tasks/variants/drafts.ts";
import { type Variant, withMessageIds } from "@/data/tasks/variants/variant.ts";
import styles from "./variants.module.css";

const ROWS_TO_GO_BY = 3;

function Notice({
  variant,
  datasetId,
  variables,
}: {
  variant: Variant;
  datasetId: string;
  variables: unknown;
}): ReactNode {
  const rows = useDatasetRows(datasetId, 1, "").query.data?.items.slice(0, ROWS_TO_GO_BY) ?? [];
  const declare = useDeclareFileVariable(variant.task_id);
  const prompt = { messages: variant.messages, variable_types: fileTypesOf(readVariables(variables)) };
  const [misread] = misreadVariables(
    prompt,
    rows.map(({ variable_values }) => variable_values),
  );
  if (!misread) return null;
  const { name, holds } = misread;

  function mend(): void {
    if (holds === "files") declare.mutate(name);
    else variantDrafts.edit(variant, withMessageIds({ messages: withHistory(variant.messages, name) }));
  }

  return (
    <p role="note" className={styles.notes}>
      {`{${name}}`} holds {holds === "files" ? "files" : "a conversation"}, but is sent as text.
      <Button type="link" size="small" loading={declare.isPending} onClick={mend}>
        Send as {holds}
      </Button>
    </p>
  );
}

/** Offers the right way to send a variable that holds messages or files. */
export function MisreadNotice({ variant }: { variant: Variant }): ReactNode {
  const task = useTask(variant.task_id).data;
  return (
    task?.dataset_id && <Notice variant={variant} datasetId={task.dataset_id} variables={task.variables} />
  );
}
