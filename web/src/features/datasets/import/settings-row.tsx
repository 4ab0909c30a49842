import { ENCODINGS, FORMAT_NAMES, READ_FORMATS, SEPARATORS, type ReadSettings } from "@domain/files/table.ts";
import { Flex, Select, Switch } from "antd";
import { useId, type ReactNode } from "react";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import styles from "./import.module.css";

interface ChoiceProps<Value> {
  label: string;
  values: readonly Value[];
  value: Value | undefined;
  nameOf?: (value: Value) => string;
  onChange: (value: Value) => void;
}

function Choice<Value extends string>({ label, values, nameOf, ...select }: ChoiceProps<Value>): ReactNode {
  const id = useId();
  return (
    <div className={styles.setting}>
      <label htmlFor={id}>{label}</label>
      <Select
        {...select}
        id={id}
        options={values.map((value) => ({ value, label: nameOf?.(value) ?? value }))}
      />
    </div>
  );
}

interface Props {
  /** What was chosen, and for the rest what was detected. */
  settings: ReadSettings;
  sheets: string[];
  onChange: (changes: ReadSettings) => void;
}

export function SettingsRow({ settings, sheets, onChange }: Props): ReactNode {
  const { format, encoding, separator, header, headerRow, sheet, chat } = settings;
  const isSeparated = format === "csv" || format === "tsv";
  const rowId = useId();
  const switchId = useId();
  const chatId = useId();
  return (
    <Flex gap={12} wrap>
      {format === "xlsx" ? (
        <Choice
          label="Sheet"
          values={sheets}
          value={sheet}
          onChange={(sheet) => onChange({ sheet, headerRow: undefined })}
        />
      ) : (
        <>
          <Choice
            label="Format"
            values={READ_FORMATS.filter((other) => other !== "xlsx")}
            nameOf={(value) => FORMAT_NAMES[value]}
            value={format}
            onChange={(format) => onChange({ format, separator: format === "tsv" ? "tab" : undefined })}
          />
          <Choice
            label="Encoding"
            values={ENCODINGS}
            value={encoding}
            onChange={(encoding) => onChange({ encoding })}
          />
        </>
      )}
      {chat !== undefined && (
        <div className={styles.setting}>
          <label htmlFor={chatId}>Last reply is expected</label>
          <Flex align="center" flex={1}>
            <Switch id={chatId} checked={chat} onChange={(chat) => onChange({ chat })} />
          </Flex>
        </div>
      )}
      {isSeparated && (
        <Choice
          label="Separator"
          values={SEPARATORS}
          value={separator}
          onChange={(separator) => onChange({ separator })}
        />
      )}
      {(isSeparated || format === "xlsx") && (
        <>
          <div className={styles.setting}>
            <label htmlFor={rowId}>{header === false ? "First row" : "Header row"}</label>
            <NumberInput
              id={rowId}
              min={1}
              precision={0}
              style={{ width: "100%" }}
              value={headerRow}
              onChange={(row) => row !== null && !Number.isNaN(row) && onChange({ headerRow: row })}
            />
          </div>
          <div className={styles.setting}>
            <label htmlFor={switchId}>Has a header</label>
            <Flex align="center" flex={1}>
              <Switch id={switchId} checked={header !== false} onChange={(header) => onChange({ header })} />
            </Flex>
          </div>
        </>
      )}
    </Flex>
  );
}
