import { DeleteOutlined, EditOutlined } from "@ant-design/icons";
import { formatDollars, formatLatency } from "@domain/format.ts";
import { LONGEST_TITLE, type SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { Button, Form, Input, Tag } from "antd";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { useModels } from "@/data/models/queries.ts";
import { useDeleteSavedPrompt, useUpdateSavedPrompt } from "@/data/serving/mutations.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { findModel } from "@/ui/prompts/model-picker.tsx";
import { describePrompt } from "@/ui/prompts/prompt-text.ts";
import { Section } from "@/ui/layout/section.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { MeasuredScore } from "./measured-score.tsx";
import styles from "./saved-prompts.module.css";
import { toStoredPrompt } from "./stored-prompt.ts";

function factsOf(saved: SavedPrompt, shutdownDate?: string | null): Record<string, ReactNode> {
  const { measured, evaluation_session_id: sessionId } = saved;
  return {
    "Live version": `${saved.version} of ${saved.latest_version}`,
    Model: saved.config.model,
    ...(shutdownDate && { Shutdown: <Tag color="warning">{shutdownDate}</Tag> }),
    Temperature: saved.parameters.temperature,
    "Average score": <MeasuredScore measured={measured} />,
    ...(measured && {
      "Average cost": formatDollars(measured.avg_cost),
      "Average latency": measured.avg_latency === null ? "unknown" : formatLatency(measured.avg_latency),
    }),
    ...(sessionId && { Evaluation: <Link to={`/evaluation-sessions/${sessionId}`}>View session</Link> }),
  };
}

function RenameDialog({ saved, onClose }: { saved: SavedPrompt; onClose: () => void }): ReactNode {
  const update = useUpdateSavedPrompt(saved.id);
  return (
    <FormDialog<{ prompt_title: string }>
      title="Rename Saved Prompt"
      submitLabel="Rename"
      initialValues={{ prompt_title: saved.prompt_title }}
      isPending={update.isPending}
      onSubmit={(changes) => update.mutate(changes, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Form.Item
        name="prompt_title"
        label="Prompt name"
        extra="Its id stays the same, so callers are not affected."
        rules={[{ required: true, whitespace: true, message: "Please enter a name" }]}
      >
        <Input maxLength={LONGEST_TITLE} />
      </Form.Item>
    </FormDialog>
  );
}

interface Props {
  saved: SavedPrompt;
  extraActions: ReactNode;
  onDeleted: () => void;
}

export function Overview({ saved, extraActions, onDeleted }: Props): ReactNode {
  const model = findModel(useModels().models, saved.config);
  const [isRenaming, setRenaming] = useState(false);
  const remove = useDeleteSavedPrompt(saved.id, onDeleted);
  const confirmDelete = useConfirmDelete();

  function askToDelete(): void {
    confirmDelete({
      title: "Delete Saved Prompt",
      question: `Delete "${saved.prompt_title}" with its versions and calls? Code that calls it will fail.`,
      onConfirm: () => remove.mutate(),
    });
  }

  const actions = (
    <>
      {extraActions}
      <Button icon={<EditOutlined aria-hidden />} onClick={() => setRenaming(true)}>
        Rename
      </Button>
      <Button icon={<DeleteOutlined aria-hidden />} loading={remove.isPending} onClick={askToDelete}>
        Delete
      </Button>
    </>
  );
  return (
    <Section title={saved.prompt_title} hint={saved.selection_reason} actions={actions}>
      <dl className={styles.facts}>
        {Object.entries(factsOf(saved, model?.shutdown_date)).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className={styles.prompt}>
        <LongText text={describePrompt(toStoredPrompt(saved)).Messages ?? ""} limit={500} />
      </div>
      {isRenaming && <RenameDialog saved={saved} onClose={() => setRenaming(false)} />}
    </Section>
  );
}
