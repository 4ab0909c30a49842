import { DeleteOutlined, WarningFilled } from "@ant-design/icons";
import { valueOf } from "@domain/template.ts";
import type { ReactNode } from "react";
import { sampleDrafts } from "@/data/datasets/drafts.ts";
import { useDeleteSample } from "@/data/datasets/mutations.ts";
import { SAMPLES_PER_PAGE, useSamples } from "@/data/datasets/queries.ts";
import type { Sample } from "@/data/datasets/sample.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loading } from "@/ui/loading.tsx";
import { PlainEditor } from "@/ui/plain-editor.tsx";
import { Sheet, SheetRow } from "@/ui/sheet.tsx";
import { useConfirmDelete } from "@/ui/use-confirm-delete.ts";
import type { Column } from "./columns.ts";
import styles from "./datasets.module.css";

const NARROWEST_COLUMN = 220;

function ColumnHeader({ column }: { column: Column }): ReactNode {
  return (
    <th scope="col" className={styles.heading}>
      <strong className="mono">{column.name}</strong>
      {column.isMissing && (
        <span className={styles.missing}>
          <WarningFilled aria-hidden /> Missing from this dataset
        </span>
      )}
      {!column.isNeeded && <span>not in a prompt</span>}
    </th>
  );
}

function SampleRow({
  sample,
  number,
  columns,
}: {
  sample: Sample;
  number: number;
  columns: Column[];
}): ReactNode {
  const deleteSample = useDeleteSample(sample.dataset_id);
  const confirmDelete = useConfirmDelete();
  const isUnsaved = sampleDrafts.useError(sample.id) !== null;

  function askToDelete(): void {
    confirmDelete({
      title: "Delete Sample",
      question: "Are you sure you want to delete this sample?",
      onConfirm: () => deleteSample.mutate(sample.id),
    });
  }

  return (
    <SheetRow number={number}>
      {columns.map(({ name, isMissing }) => (
        <td key={name} className={styles.cell}>
          <PlainEditor
            aria-label={`${name} of sample ${number}`}
            aria-invalid={isUnsaved}
            placeholder={isMissing ? "Type a value to add this column" : undefined}
            value={valueOf(sample.variable_values, name) ?? ""}
            onChange={(text) =>
              sampleDrafts.edit(sample, { variable_values: { ...sample.variable_values, [name]: text } })
            }
          />
        </td>
      ))}
      <td className={styles.actions}>
        <IconButton
          label={`Delete sample ${number}`}
          icon={<DeleteOutlined />}
          loading={deleteSample.isPending}
          onClick={askToDelete}
        />
      </td>
    </SheetRow>
  );
}

export function SampleTable({
  datasetId,
  columns,
  page,
}: {
  datasetId: string;
  columns: Column[];
  page: number;
}): ReactNode {
  const { samples, query } = useSamples(datasetId, page);
  if (!samples) {
    return query.error ? (
      <LoadError title="Failed to list samples" query={query} />
    ) : (
      <Loading label="Loading samples..." />
    );
  }

  return (
    <Sheet
      label="Samples"
      minWidth={columns.length * NARROWEST_COLUMN}
      isStale={query.isPlaceholderData}
      header={
        <>
          {columns.map((column) => (
            <ColumnHeader key={column.name} column={column} />
          ))}
          <th scope="col" className={styles.actions}>
            <span className="visually-hidden">Actions</span>
          </th>
        </>
      }
    >
      {samples.map((sample, index) => (
        <SampleRow
          key={sample.id}
          sample={sample}
          number={(page - 1) * SAMPLES_PER_PAGE + index + 1}
          columns={columns}
        />
      ))}
    </Sheet>
  );
}
