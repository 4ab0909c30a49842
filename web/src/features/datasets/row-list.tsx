import { DownOutlined } from "@ant-design/icons";
import { valueOf } from "@domain/prompts/template.ts";
import { Button, Dropdown } from "antd";
import { Fragment, type ReactNode } from "react";
import { CellValue } from "@/ui/values/cell-value.tsx";
import { Sheet, SheetRow } from "@/ui/layout/sheet.tsx";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import styles from "./datasets.module.css";
import { DeleteRowButton } from "./delete-row-button.tsx";
import { GeneratedMark, type RowListProps } from "./row-table.tsx";

const HEADINGS = [
  { title: "ID", width: 110 },
  { title: "Variable Values", width: undefined },
  { title: "Created At", width: 190 },
  { title: "Actions", width: 84 },
];

/** Samples to read, where the table is samples to edit. */
export function RowList({ samples, columns, isStale, menuFor }: RowListProps): ReactNode {
  const stored = columns.filter(({ isMissing }) => !isMissing);
  const items = stored.map(({ name }) => ({ key: `column ${name}`, label: name, children: menuFor(name) }));
  return (
    <Sheet
      label="Samples"
      minWidth={720}
      isStale={isStale}
      header={HEADINGS.map(({ title, width }) => (
        <th key={title} scope="col" style={{ width }} className={styles.heading}>
          <strong>{title}</strong>
          {width === undefined && (
            <EditorsOnly>
              <Dropdown autoFocus trigger={["click"]} menu={{ items }}>
                <Button type="text" size="small" icon={<DownOutlined aria-hidden />} iconPlacement="end">
                  Columns
                </Button>
              </Dropdown>
            </EditorsOnly>
          )}
        </th>
      ))}
    >
      {samples.map((sample) => (
        <SheetRow key={sample.id} number={sample.number}>
          <td className="mono" title={sample.id}>
            {sample.id.slice(0, 8)}
          </td>
          <td>
            <dl className={styles.values}>
              {stored.map(({ name }) => (
                <Fragment key={name}>
                  <dt className="mono">{name}</dt>
                  <dd>
                    <CellValue text={valueOf(sample.variable_values, name) ?? ""} />
                  </dd>
                </Fragment>
              ))}
            </dl>
          </td>
          <td className="numeric">
            {new Date(sample.created_at).toLocaleString(undefined, {
              dateStyle: "medium",
              timeStyle: "short",
            })}
          </td>
          <td>
            <EditorsOnly>
              <DeleteRowButton sample={sample} failure="Failed to delete sample." />
            </EditorsOnly>
            {sample.generated && <GeneratedMark />}
          </td>
        </SheetRow>
      ))}
    </Sheet>
  );
}
