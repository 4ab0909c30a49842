import type { RunRow } from "@domain/runs/run-rows.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import type { ReactNode } from "react";
import { useStoppedEarly } from "@/data/runs/outcome-queries.ts";
import type { Run } from "@/data/runs/queries.ts";
import { Sheet, SheetRow } from "@/ui/layout/sheet.tsx";
import { ConfigHeader } from "./config-header.tsx";
import styles from "../runs.module.css";
import { ResultCell } from "./result-cell.tsx";
import { SampleValues } from "./row-values.tsx";

const NARROWEST_COLUMN = 190;

export interface SheetProps {
  run: Run;
  rows: RunRow[];
  isStale: boolean;
  onOpen: (resultId: string) => void;
}

/** A column for each configuration. */
export function SideBySide({
  run,
  configs,
  rows,
  isStale,
  onOpen,
}: SheetProps & { configs: ConfigSummary[] }): ReactNode {
  const stoppedEarly = useStoppedEarly(run);
  return (
    <Sheet
      label="Results"
      minWidth={(configs.length + 1) * NARROWEST_COLUMN}
      isStale={isStale}
      header={
        <>
          <th scope="col" className={styles.sampleHeader}>
            Sample
          </th>
          {configs.map((config) => (
            <ConfigHeader key={config.id} config={config} run={run} />
          ))}
        </>
      }
    >
      {rows.map((row) => (
        <SheetRow key={row.id} number={row.number}>
          <td>
            <SampleValues columns={run.columns} values={row.variable_values} />
          </td>
          {configs.map((config) => (
            <ResultCell
              key={config.id}
              config={config}
              results={row.results.filter((result) => result.config_id === config.id)}
              isRunning={run.status === "in_progress"}
              stoppedEarly={stoppedEarly(config.id, row.position)}
              onOpen={onOpen}
            />
          ))}
        </SheetRow>
      ))}
    </Sheet>
  );
}
