import type { MenuProps } from "antd";
import { useState, type ReactNode } from "react";
import { useDeleteColumn } from "@/data/datasets/mutations.ts";
import type { Dataset } from "@/data/datasets/queries.ts";
import { DeleteColumnDialog, RenameColumnDialog } from "./column-dialogs.tsx";

export type ColumnMenu = (name: string) => MenuProps["items"];

/** The dialog is drawn apart from the columns, since a rename replaces the one that opened it. */
export function useColumnCommands(dataset: Dataset): { menuFor: ColumnMenu; dialog: ReactNode } {
  const [open, setOpen] = useState<{ command: "rename" | "delete"; name: string }>();
  const deleteColumn = useDeleteColumn(dataset.id);
  const shared = open && { dataset, name: open.name, onClose: () => setOpen(undefined) };

  return {
    menuFor: (name) => [
      { key: `rename ${name}`, label: "Rename", onClick: () => setOpen({ command: "rename", name }) },
      {
        key: `delete ${name}`,
        label: "Delete",
        danger: true,
        disabled: dataset.columns.length === 1 && dataset.row_count > 0,
        onClick: () => setOpen({ command: "delete", name }),
      },
    ],
    dialog:
      shared &&
      (open.command === "rename" ? (
        <RenameColumnDialog {...shared} />
      ) : (
        <DeleteColumnDialog {...shared} onConfirm={() => deleteColumn.mutate(shared.name)} />
      )),
  };
}
