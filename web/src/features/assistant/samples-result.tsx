import { CloseOutlined } from "@ant-design/icons";
import type { SamplesReply } from "@contract/assistant/assistant.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { Tag } from "antd";
import type { ReactNode } from "react";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { Sheet, SheetRow } from "@/ui/layout/sheet.tsx";
import styles from "./assistant.module.css";
import { ResultCard } from "./result-card.tsx";

const SHOWN_LENGTH = 60;
const COLUMN_WIDTH = 160;

interface Props {
  reply: SamplesReply;
  isStale: boolean;
  onRemove: (index: number) => void;
}

export function SamplesResult({
  reply: { columns, samples, simulated },
  isStale,
  onRemove,
}: Props): ReactNode {
  const header = (
    <>
      {columns.map((column) => (
        <th key={column} scope="col" className="mono">
          {column}
        </th>
      ))}
      <th scope="col" className={styles.rowTools}>
        <span className="visually-hidden">Actions</span>
      </th>
    </>
  );

  return (
    <ResultCard title="Generated samples" simulated={simulated}>
      <div className={styles.scroller}>
        <Sheet
          label="Generated samples"
          minWidth={COLUMN_WIDTH * (columns.length + 1)}
          isStale={isStale}
          header={header}
        >
          {samples.map(({ variable_values, hard }, index) => (
            <SheetRow key={JSON.stringify(variable_values)} number={index + 1}>
              {columns.map((column) => (
                <td key={column}>
                  <LongText text={valueOf(variable_values, column) ?? ""} limit={SHOWN_LENGTH} />
                </td>
              ))}
              <td className={styles.rowTools}>
                {hard && <Tag>Hard</Tag>}
                <IconButton
                  label={`Leave out sample ${index + 1}`}
                  icon={<CloseOutlined />}
                  disabled={isStale}
                  onClick={() => onRemove(index)}
                />
              </td>
            </SheetRow>
          ))}
        </Sheet>
      </div>
    </ResultCard>
  );
}
