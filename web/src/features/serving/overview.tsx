import { DeleteOutlined, EditOutlined } from "@ant-design/icons";
import { formatDollars, formatLatency } from "@domain/format.ts";
import type { Model } from "@domain/models/model.ts";
import { unlistedModel } from "@domain/models/replacements.ts";
import { acceptParameters, PARAMETER_LABELS, type ParameterName } from "@domain/models/parameters.ts";
import type { Experiment } from "@contract/serving/experiment.ts";
import { LONGEST_TITLE, type SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { Button, Form, Input, Tag } from "antd";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { useModels } from "@/data/models/queries.ts";
import { useLatestExperiment } from "@/data/serving/monitoring.ts";
import { useDeleteSavedPrompt, useUpdateSavedPrompt } from "@/data/serving/mutations.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { findModel } from "@/ui/prompts/model-picker.tsx";
import { describePrompt } from "@/ui/prompts/prompt-text.ts";
import { MODES } from "@/ui/prompts/response-format.ts";
import { Section } from "@/ui/layout/section.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { MeasuredScore } from "./measured-score.tsx";
import styles from "./saved-prompts.module.css";
import { toStoredPrompt } from "./stored-prompt.ts";

/** What reaches the model, which is not always what was chosen. */
function parameterFacts(saved: SavedPrompt, model: Model | undefined): Record<string, ReactNode> {
  const { rules } = model ?? unlistedModel(saved.config);
  const { accepted, dropped } = acceptParameters(toStoredPrompt(saved).parameters, rules);
  const names = new Set(["temperature", ...Object.keys(accepted), ...dropped] as ParameterName[]);
  return Object.fromEntries(
    [...names].map((name) => {
      const label = PARAMETER_LABELS[name];
      const value = accepted[name];
      const shown = Array.isArray(value) ? JSON.stringify(value) : value;
      return [
        label.charAt(0).toUpperCase() + label.slice(1),
        shown ?? <span className={styles.quiet}>Not sent to this model</span>,
      ];
    }),
  );
}

function factsOf(
  saved: SavedPrompt,
  models: Model[] | undefined,
  experiment?: Experiment | null,
): Record<string, ReactNode> {
  const { measured, evaluation_session_id: sessionId } = saved;
  const model = findModel(models, saved.config);
  return {
    "Live version": `${saved.version} of ${saved.latest_version}`,
    ...(experiment?.status === "running" && {
      "Calls are split": (
        <Tag color="processing">Versions {experiment.arms.map(({ version }) => version).join(", ")}</Tag>
      ),
    }),
    Model: saved.config.model,
    ...(model?.shutdown_date && { Shutdown: <Tag color="warning">{model.shutdown_date}</Tag> }),
    ...(models && !model && { Availability: <Tag color="error">No connected provider lists it</Tag> }),
    ...(models && parameterFacts(saved, model)),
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
  const { models } = useModels();
  const experiment = useLatestExperiment(saved.id).data;
  const texts = describePrompt(toStoredPrompt(saved));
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
    <EditorsOnly>
      {extraActions}
      <Button icon={<EditOutlined aria-hidden />} onClick={() => setRenaming(true)}>
        Rename
      </Button>
      <Button icon={<DeleteOutlined aria-hidden />} loading={remove.isPending} onClick={askToDelete}>
        Delete
      </Button>
    </EditorsOnly>
  );
  return (
    <Section title={saved.prompt_title} hint={saved.selection_reason} actions={actions}>
      <dl className={styles.facts}>
        {Object.entries(factsOf(saved, models, experiment)).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className={styles.prompt}>
        <LongText text={texts.Messages ?? ""} limit={500} />
      </div>
      {["Tools", "Response format"]
        .filter((title) => texts[title] && texts[title] !== MODES.text.label)
        .map((title) => (
          <section key={title} aria-label={title} className={styles.part}>
            <h3>{title}</h3>
            <div className={styles.prompt}>
              <LongText text={texts[title] ?? ""} limit={300} />
            </div>
          </section>
        ))}
      {isRenaming && <RenameDialog saved={saved} onClose={() => setRenaming(false)} />}
    </Section>
  );
}
