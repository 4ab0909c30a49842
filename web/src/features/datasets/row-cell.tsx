import { typeProblem } from "@domain/datasets/sample-value.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { isFileType } from "@domain/prompts/variable.ts";
import { Button, Select } from "antd";
import { useState, type ReactNode } from "react";
import { sampleDrafts } from "@/data/datasets/drafts.ts";
import type { Sample } from "@/data/datasets/sample.ts";
import { PlainEditor } from "@/ui/editors/plain-editor.tsx";
import { BOOLEAN_OPTIONS } from "@/ui/editors/row-fields.tsx";
import { CellValue, isPlainText } from "@/ui/values/cell-value.tsx";
import { FileInput } from "@/ui/values/file-input.tsx";
import type { Column } from "./columns/columns.ts";
import styles from "./datasets.module.css";

const SHOWN_LENGTH = 100;
const SHOWN_LENGTH_WHEN_GENERATED = 60;

/** Saves itself as it is typed in. A value of the wrong type is marked, and kept. */
export function RowCell({ sample, column }: { sample: Sample; column: Column }): ReactNode {
  const { name, type = "string", isMissing } = column;
  const [isExpanded, setExpanded] = useState(false);
  // A text that becomes a conversation as it is typed stays a text until the user is done.
  const [isEditing, setEditing] = useState(false);
  const isUnsaved = sampleDrafts.useError(sample.id) !== null;
  const value = valueOf(sample.variable_values, name) ?? "";
  const problem = typeProblem(type, value);
  const isLong =
    isPlainText(value) && value.length > (sample.generated ? SHOWN_LENGTH_WHEN_GENERATED : SHOWN_LENGTH);
  const input = {
    "aria-label": `${name} of sample ${sample.number}`,
    "aria-invalid": isUnsaved || problem !== undefined,
    placeholder: isMissing ? "Type a value to add this column" : undefined,
    onChange: (text: string | undefined): void => {
      setEditing(true);
      sampleDrafts.edit(sample, { variable_values: { ...sample.variable_values, [name]: text ?? "" } });
    },
  };

  if (isFileType(type)) {
    return (
      <td className={styles.shown}>
        <FileInput subject={input["aria-label"]} type={type} value={value} onChange={input.onChange} />
      </td>
    );
  }
  const switcher = !isPlainText(value) && (
    <Button type="link" size="small" onClick={() => setEditing(!isEditing)}>
      {isEditing ? "Done" : "Edit as text"}
    </Button>
  );
  if (switcher && !isEditing) {
    return (
      <td className={styles.shown}>
        <CellValue text={value} />
        {switcher}
      </td>
    );
  }

  return (
    <td className={styles.cell} data-folded={isLong && !isExpanded}>
      {type === "boolean" ? (
        <Select<string | undefined>
          {...input}
          allowClear
          variant="borderless"
          className={styles.choice}
          options={BOOLEAN_OPTIONS}
          value={value.toLowerCase() || undefined}
        />
      ) : (
        <PlainEditor {...input} inputMode={type === "number" ? "decimal" : undefined} value={value} />
      )}
      {problem && <div className={styles.problem}>{problem}</div>}
      {switcher}
      {isLong && (
        <Button type="link" size="small" aria-expanded={isExpanded} onClick={() => setExpanded(!isExpanded)}>
          {isExpanded ? "Show less" : sample.generated ? "Show more" : "See full"}
        </Button>
      )}
    </td>
  );
}
