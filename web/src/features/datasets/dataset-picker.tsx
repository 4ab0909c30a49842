import { DatabaseOutlined, PlusOutlined } from "@ant-design/icons";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { useCreateDataset } from "@/data/datasets/mutations.ts";
import type { Dataset } from "@/data/datasets/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { datedName } from "@/ui/text/dated-name.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { NameSearch } from "@/ui/controls/name-search.tsx";
import { PickerDialog } from "@/ui/dialogs/picker-dialog.tsx";

interface Props {
  datasets: Dataset[];
  selected: Dataset | undefined;
  onSelect: (datasetId: string | null) => void;
}

function DatasetDialog({
  datasets,
  selected,
  onSelect,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();

  function selectNone(): void {
    onSelect(null);
    onClose();
  }

  return (
    <PickerDialog
      title="Select Dataset"
      selectedId={selected?.id}
      emptyText={datasets.length === 0 ? "No datasets available" : "No datasets match your search"}
      choices={datasets
        .filter(({ name }) => name.toLowerCase().includes(wanted))
        .map(({ id, name, row_count, columns }) => ({
          id,
          title: name,
          detail: [countOf(row_count, "sample"), ...columns.slice(0, 4)].join(" · "),
        }))}
      footer={selected ? <Button onClick={selectNone}>Use no dataset</Button> : null}
      onChoose={onSelect}
      onClose={onClose}
    >
      <NameSearch label="Search datasets" value={search} onChange={setSearch} />
    </PickerDialog>
  );
}

export function DatasetPicker(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const createDataset = useCreateDataset();
  return (
    <>
      <Button icon={<DatabaseOutlined aria-hidden />} onClick={() => setOpen(true)}>
        Select Dataset
      </Button>
      <IconButton
        label="New dataset"
        size="middle"
        icon={<PlusOutlined />}
        loading={createDataset.isPending}
        onClick={() =>
          void createDataset.mutateAsync(datedName("New Dataset")).then(props.onSelect, () => undefined)
        }
      />
      {isOpen && <DatasetDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
