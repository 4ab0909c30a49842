import { MOST_SAMPLES, type ChatTurn, type SamplesReply } from "@contract/assistant/assistant.ts";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { useAddGeneratedRows, useGenerateSamples } from "@/data/assistant/mutations.ts";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { DraftNotice } from "@/ui/drafts/draft-notice.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { datedName } from "@/ui/text/dated-name.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import styles from "./assistant.module.css";
import { ChatDrawer } from "./chat-drawer.tsx";
import { SamplesResult } from "./samples-result.tsx";
import { useChat } from "./use-chat.ts";

const USUAL_COUNT = 10;
const FIRST = {
  label: "Description",
  placeholder: "Optional: what should the samples cover?",
  submit: "Generate",
};
const LATER = {
  label: "Refinement",
  placeholder: "Ask for a change, such as “make half of them angry”",
  submit: "Refine",
};

export interface DataDrawerProps {
  taskId: string;
  /** With none, adding the samples makes one. */
  datasetId: string | null;
  onCreated?: (datasetId: string) => void;
}

export function DataDrawer({
  taskId,
  datasetId,
  onCreated,
  onClose,
}: DataDrawerProps & { onClose: () => void }): ReactNode {
  const [typedCount, setCount] = useState<number | null>(USUAL_COUNT);
  const count = typedCount ?? USUAL_COUNT;
  const generate = useGenerateSamples(taskId);
  const addRows = useAddGeneratedRows(datasetId);
  const chat = useChat<SamplesReply>(`samples.${taskId}.${datasetId ?? ""}`);
  const { draft, setDraft } = chat;
  const toast = useToast();
  const rows = draft?.samples.map(({ variable_values }) => variable_values) ?? [];

  async function send(instruction: string): Promise<boolean> {
    if (Number.isNaN(count)) return false;
    async function ask(earlier: ChatTurn[]): Promise<{ note: string; draft: SamplesReply }> {
      const reply = await generate.mutateAsync({
        instruction,
        count,
        dataset_id: datasetId,
        chat: earlier,
        draft: rows,
      });
      const shortfall =
        reply.samples.length < count ? ` Only ${reply.samples.length} of ${count} were usable.` : "";
      return { draft: reply, note: reply.note + shortfall };
    }
    return chat.exchange(instruction, ask, "Failed to generate sample");
  }

  function add(): void {
    const added = countOf(rows.length, "sample");
    addRows.mutate(
      { rows, newName: datedName("Generated Dataset") },
      {
        onSuccess: (id) => {
          toast({
            type: "success",
            message: datasetId ? `Added ${added} to dataset` : `Created dataset and added ${added}`,
          });
          chat.kept.clear();
          if (!datasetId) onCreated?.(id);
          onClose();
        },
      },
    );
  }

  const options = (
    <NumberInput
      aria-label="Number of samples"
      suffix="samples"
      style={{ width: 130 }}
      min={1}
      max={MOST_SAMPLES}
      precision={0}
      placeholder={String(USUAL_COUNT)}
      value={typedCount}
      onChange={setCount}
    />
  );
  const actions = rows.length > 0 && (
    <Button type="primary" disabled={generate.isPending} loading={addRows.isPending} onClick={add}>
      Add {countOf(rows.length, "sample")} to dataset
    </Button>
  );

  return (
    <ChatDrawer
      title="Generate Data"
      field={rows.length > 0 ? LATER : FIRST}
      turns={chat.turns}
      busy={generate.isPending && `Writing ${countOf(count, "sample")}...`}
      onSend={send}
      {...{ options, actions, onClose }}
    >
      <DraftNotice draft={chat.kept} gap={0} />
      {draft && rows.length > 0 && (
        <SamplesResult
          reply={draft}
          isStale={generate.isPending}
          onRemove={(index) => setDraft({ ...draft, samples: draft.samples.toSpliced(index, 1) })}
        />
      )}
      <p className={styles.quiet}>
        {rows.length > 0
          ? "Read them before you add them: a model wrote these, including any expected answers."
          : "The assistant fills every variable of the task's prompts, and any column that a KPI compares with. About a third of the samples are hard cases."}
      </p>
    </ChatDrawer>
  );
}
