import type { StoredFormat } from "@domain/prompts/effective-format.ts";
import { RESPONSE_FORMATS, type ResponseFormat } from "@domain/prompts/prompt.ts";
import { vetResponseSchema } from "@domain/prompts/schema-problem.ts";
import { Alert, Button, Flex, Modal, Radio } from "antd";
import { useEffect, useState, type ReactNode } from "react";
import { CodeEditor } from "../code-editor.tsx";
import { formatLabel, type Mode, modeOf, MODES } from "../../prompts/response-format.ts";
import { useReturnFocus } from "../../dialogs/use-return-focus.ts";
import { DraftNotice } from "../../drafts/draft-notice.tsx";
import { useTypedText } from "../../drafts/use-typed-text.ts";
import styles from "./schema-editor.module.css";
import { SchemaHelp } from "./schema-help.tsx";
import { SchemaValidity } from "./schema-validity.tsx";
import { SCHEMA_TEMPLATES } from "./templates.ts";

const SAVED_LABEL_MS = 2000;

interface ChosenFormat {
  response_format: ResponseFormat;
  response_schema: string;
}

interface Props {
  title: string;
  /** The task or the variant. */
  value: StoredFormat & { id: string };
  /** A rejection is shown in the dialog, which stays open. */
  onSave: (format: ChosenFormat) => Promise<unknown>;
  /** For a variant: adds the choice of following its task. */
  task?: { format: StoredFormat; onFollow: (format: StoredFormat) => Promise<unknown> };
  /** Draws a control beside the templates that can write the schema, such as Generate with AI. */
  renderGenerator?: (setSchema: (text: string) => void) => ReactNode;
  onClose: () => void;
}

/** A schema that cannot be used, or is not wanted now, is turned off but not thrown away. */
function toChosen(mode: ResponseFormat, text: string): ChosenFormat {
  const isUnusable = mode === "schema" && !vetResponseSchema(text).ok;
  return { response_format: isUnusable ? "text" : mode, response_schema: text };
}

/** Mount it to open it. */
export function SchemaEditor({ title, value, onSave, task, renderGenerator, onClose }: Props): ReactNode {
  const stored = { mode: modeOf(value), text: value.response_schema || (task?.format.response_schema ?? "") };
  const typed = useTypedText<typeof stored>(`schema.${value.id}`, stored);
  const { mode, text } = typed.value;
  const setText = (schema: string): void => typed.set({ mode, text: schema });
  const [saving, setSaving] = useState<"idle" | "pending" | "done" | Error>("idle");
  useReturnFocus();

  useEffect(() => {
    if (saving !== "done") return undefined;
    const timer = window.setTimeout(() => setSaving("idle"), SAVED_LABEL_MS);
    return () => window.clearTimeout(timer);
  }, [saving]);

  async function save(afterwards?: () => void): Promise<void> {
    if (saving === "pending") return;
    setSaving("pending");
    try {
      // A variant that only looked at its task's schema keeps no copy of it.
      const own = mode !== "schema" && text === stored.text ? value.response_schema : text;
      await (mode === "task"
        ? task?.onFollow({ response_format: null, response_schema: own })
        : onSave(toChosen(mode, own)));
      typed.clear();
      setSaving("done");
      afterwards?.();
    } catch (error) {
      setSaving(error instanceof Error ? error : new Error(String(error)));
    }
  }

  function cancel(): void {
    typed.clear();
    onClose();
  }

  const modes: Mode[] = task ? ["task", ...RESPONSE_FORMATS] : [...RESPONSE_FORMATS];
  const footer = (
    <>
      <span aria-live="polite" className={styles.saved}>
        {saving === "done" && "Saved!"}
      </span>
      <Button onClick={cancel}>Cancel</Button>
      <Button onClick={() => void save()}>Save</Button>
      <Button type="primary" loading={saving === "pending"} onClick={() => void save(onClose)}>
        Save and Close
      </Button>
    </>
  );

  return (
    <Modal open title={title} width={720} mask={{ closable: false }} footer={footer} onCancel={onClose}>
      <div className={styles.body}>
        <DraftNotice draft={typed} gap={0} />
        <Radio.Group
          aria-label="Mode"
          value={mode}
          options={modes.map((option) => ({ value: option, label: MODES[option].label }))}
          onChange={(event) => typed.set({ text, mode: event.target.value as Mode })}
        />
        <p className={styles.hint}>
          {MODES[mode].hint}
          {mode === "task" && task && `: ${formatLabel(task.format)}.`}
        </p>
        {mode !== "schema" && value.response_schema !== "" && (
          <p className={styles.hint}>The schema is kept for when you switch back.</p>
        )}
        {mode === "schema" && (
          <>
            <Flex gap={8} align="center">
              <span className={styles.hint}>Quick templates</span>
              {SCHEMA_TEMPLATES.map((template) => (
                <Button key={template.name} size="small" onClick={() => setText(template.text)}>
                  {template.name}
                </Button>
              ))}
              <span style={{ marginLeft: "auto" }}>{renderGenerator?.(setText)}</span>
            </Flex>
            <CodeEditor
              bordered
              aria-label="JSON Schema"
              language="json"
              className={styles.schema}
              placeholder="Paste a JSON Schema, or start from a template"
              value={text}
              onChange={setText}
            />
            <SchemaValidity text={text} />
            <SchemaHelp />
          </>
        )}
        {saving instanceof Error && <Alert showIcon type="error" title={`Not saved: ${saving.message}`} />}
      </div>
    </Modal>
  );
}
