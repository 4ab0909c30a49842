import type { NameUses } from "@contract/datasets/renaming.ts";
import { Alert, Flex } from "antd";
import type { ReactNode } from "react";
import { listOf, quoted } from "../text/list-of.ts";
import styles from "./name-uses.module.css";

type UsingTask = NameUses["tasks"][number];

export function hasReaders({ prompts, kpis }: UsingTask): boolean {
  return prompts.length + kpis.length > 0;
}

function readersIn({ name, prompts, kpis }: UsingTask): string {
  const readers = [...prompts.map((label) => `Prompt ${label}`), ...kpis.map((kpi) => `KPI ${quoted(kpi)}`)];
  return `Task ${quoted(name)}: ${listOf(readers) || "its list of variables"}`;
}

function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className={styles.lines}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

export function ReaderList({ tasks }: { tasks: UsingTask[] }): ReactNode {
  return <Lines lines={tasks.map(readersIn)} />;
}

/** What a rename will change, and what it cannot. */
export function RenameReach({ uses: { tasks, datasets, unchanged } }: { uses: NameUses }): ReactNode {
  const lines = [
    ...datasets.map(({ name }) => `Dataset ${quoted(name)}: the column`),
    ...tasks.map(readersIn),
  ];
  return (
    <Flex vertical gap={12} className={styles.reach}>
      <div>
        The name changes in:
        <Lines lines={lines} />
      </div>
      {unchanged.length > 0 && (
        <Alert
          type="warning"
          title={
            <>
              What keeps the old name:
              <Lines lines={unchanged} />
            </>
          }
        />
      )}
    </Flex>
  );
}
