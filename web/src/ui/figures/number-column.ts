import type { TableColumnType } from "antd";

/** A table column of figures, lined up on the right. */
export function numberColumn<Row>(title: string, text: (row: Row) => string): TableColumnType<Row> {
  return { title, key: title, align: "right", className: "numeric", render: (_, row) => text(row) };
}
