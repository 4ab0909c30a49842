import { DeleteOutlined, EditOutlined, PlusOutlined } from "@ant-design/icons";
import type { CatalogueEntry } from "@contract/accounts/admin.ts";
import { formatDollars } from "@domain/format.ts";
import { priceOn } from "@domain/models/price.ts";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { useRemoveModel } from "@/data/admin/mutations.ts";
import { useCatalogue } from "@/data/admin/queries.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { ModelDialog } from "./model-dialog.tsx";
import { PagedSection } from "./paged-section.tsx";

function todaysPrice({ prices }: CatalogueEntry, side: "input" | "output"): string {
  return formatDollars(priceOn(prices, new Date())?.[side] ?? null);
}

export function Catalogue(): ReactNode {
  const [edited, setEdited] = useState<CatalogueEntry | "new" | null>(null);
  const removeModel = useRemoveModel();
  const confirmDelete = useConfirmDelete();

  function remove(entry: CatalogueEntry): void {
    confirmDelete({
      title: "Remove model",
      question: `${entry.id} will take its published price. If it has none, it can no longer run on the shared key. Past results keep their cost.`,
      onConfirm: () => removeModel.mutate(entry),
    });
  }

  return (
    <>
      <PagedSection<CatalogueEntry>
        title="Model catalogue"
        hint="Today's prices for a million tokens. A model with no price cannot run on the shared key."
        action={
          <Button icon={<PlusOutlined aria-hidden />} onClick={() => setEdited("new")}>
            Add Model
          </Button>
        }
        searchLabel="Search models"
        usePage={useCatalogue}
        rowKey={({ provider, id }) => `${provider}/${id}`}
        failure="Failed to fetch the model catalogue"
        empty="No models found."
        columns={[
          { title: "Model", dataIndex: "id", ellipsis: true, width: "34%" },
          { title: "Provider", dataIndex: "provider", ellipsis: true },
          { title: "Shuts down", dataIndex: "shutdown_date" },
          numberColumn("Input", (entry) => todaysPrice(entry, "input")),
          numberColumn("Output", (entry) => todaysPrice(entry, "output")),
          {
            title: <span className="visually-hidden">Actions</span>,
            key: "actions",
            align: "right",
            width: 96,
            render: (_, entry) => (
              <>
                <IconButton label="Edit model" icon={<EditOutlined />} onClick={() => setEdited(entry)} />
                <IconButton label="Remove model" icon={<DeleteOutlined />} onClick={() => remove(entry)} />
              </>
            ),
          },
        ]}
      />
      {edited && <ModelDialog entry={edited === "new" ? null : edited} onClose={() => setEdited(null)} />}
    </>
  );
}
