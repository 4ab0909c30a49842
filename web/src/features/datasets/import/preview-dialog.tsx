import { matchColumns, namingProblem } from "@domain/files/columns.ts";
import type { ReadSettings, Table } from "@domain/files/table.ts";
import { missingVariables } from "@domain/prompts/template.ts";
import { possibleColumns } from "@domain/prompts/variable-columns.ts";
import { Alert, Button, Flex, Modal, Progress, Radio } from "antd";
import { useState, type ReactNode } from "react";
import { useColumnsRead, type Dataset } from "@/data/datasets/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Loading } from "@/ui/states/loading.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import type { Column } from "../columns.ts";
import styles from "./import.module.css";
import { PreviewTable } from "./preview-table.tsx";
import { SeparatorQuestion } from "./separator-question.tsx";
import { SettingsRow } from "./settings-row.tsx";
import { useImport, type Destination } from "./use-import.ts";
import { useReading } from "./use-reading.ts";

const NO_TABLE: Table = { columns: [], rows: [] };

export interface ImportTarget {
  taskId: string;
  dataset: Dataset | undefined;
  columns: Column[];
  /** Without it, a file cannot become a new dataset. */
  onCreated?: (datasetId: string) => void;
}

interface Props extends ImportTarget {
  file: File;
  onImported: () => void;
  onClose: () => void;
}

export function PreviewDialog(props: Props): ReactNode {
  const { file, taskId, dataset, columns, onCreated, onClose } = props;
  const [chosen, setChosen] = useState<ReadSettings>({});
  const [matched, setMatched] = useState<Array<string | null>>();
  const [destination, setDestination] = useState<Destination>(dataset ? "append" : "new");
  const { reading, rowsRead } = useReading(file, chosen);
  const columnsRead = useColumnsRead(taskId);
  const { start, rowsSent, ...importer } = useImport({
    file,
    dataset,
    onImported(id) {
      if (destination === "new") onCreated?.(id);
      props.onImported();
      onClose();
    },
  });
  useReturnFocus();

  const table = reading?.table ?? NO_TABLE;
  const rowCount = table.rows.length;
  const isReading = reading?.asked !== chosen || columnsRead.isPending;
  const needed = [...columns.flatMap(({ readers }) => readers), ...(columnsRead.data?.expected ?? [])];
  const targets = [...new Set([...possibleColumns(needed), ...columns.map(({ name }) => name)])];
  const names = matched ?? matchColumns(table.columns, targets);
  const problem = isReading ? undefined : (reading.problem ?? namingProblem(names));
  const separators = isReading ? [] : reading.separators;
  const unmatched = missingVariables(
    [...new Set(needed)],
    names.filter((name) => name !== null),
  );
  const notes = [
    ...(reading?.warnings ?? []),
    ...(columnsRead.error ? [`The evaluators' columns could not be read: ${columnsRead.error.message}`] : []),
    ...unmatched.map((name) => `No column is matched to "${name}".`),
  ];
  // Once every row is sent, one statement publishes them, and that cannot be stopped.
  const isPublishing = rowsSent === rowCount;

  function change(changes: ReadSettings): void {
    setChosen({ ...chosen, ...changes });
    setMatched(undefined);
  }

  const destinations = [
    ...(dataset ? [{ value: "append", label: "Add to this dataset" }] : []),
    ...(dataset?.row_count
      ? [{ value: "replace", label: `Replace its ${countOf(dataset.row_count, "sample")}` }]
      : []),
    ...(onCreated ? [{ value: "new", label: "New dataset" }] : []),
  ];

  return (
    <Modal
      open
      title={`Import ${file.name}`}
      width={880}
      style={{ top: 40 }}
      mask={{ closable: false }}
      onCancel={() => isPublishing || onClose()}
      footer={
        <Flex align="center" gap={8}>
          <Radio.Group
            aria-label="Destination"
            style={{ marginRight: "auto" }}
            disabled={rowsSent !== undefined}
            options={destinations}
            value={destination}
            onChange={(event) => setDestination(event.target.value as Destination)}
          />
          <Button disabled={isPublishing} onClick={onClose}>
            Cancel
          </Button>
          <Button
            type="primary"
            danger={destination === "replace"}
            disabled={isReading || problem !== undefined}
            loading={rowsSent !== undefined}
            onClick={() => start(table, names, destination)}
          >
            {rowCount > 0 ? `Import ${countOf(rowCount, "sample")}` : "Import"}
          </Button>
        </Flex>
      }
    >
      <Flex vertical gap={12} inert={rowsSent !== undefined}>
        {reading && (
          <SettingsRow
            settings={isReading ? { ...reading.settings, ...chosen } : reading.settings}
            sheets={reading.sheets}
            onChange={change}
          />
        )}
        {isReading && (
          <Loading
            label={rowsRead > 0 ? `Reading: ${countOf(rowsRead, "row")} so far` : "Reading the file..."}
          />
        )}
        {!isReading && rowCount > 0 && (
          <PreviewTable table={table} names={names} targets={targets} onChange={setMatched} />
        )}
        {!isReading && !problem && notes.length > 0 && (
          <Alert
            type="warning"
            showIcon
            title={
              <ul className={styles.notes}>
                {notes.map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
            }
          />
        )}
        {separators.length > 0 && (
          <SeparatorQuestion choices={separators} onChoose={(separator) => change({ separator })} />
        )}
        {problem && separators.length === 0 && <Alert type="error" showIcon title={problem} />}
        {importer.problem && <Alert type="error" showIcon title={`Failed to import: ${importer.problem}`} />}
      </Flex>
      {rowsSent !== undefined && (
        <Progress
          aria-label="Import progress"
          status="active"
          percent={Math.floor((95 * rowsSent) / rowCount)}
          format={(percent = 0) => (isPublishing ? "Saving..." : `${percent}%`)}
        />
      )}
    </Modal>
  );
}
