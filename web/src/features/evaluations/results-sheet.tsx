import { TableOutlined } from "@ant-design/icons";
import { useState, type ReactNode } from "react";
import { useRunRows, useRunSummary } from "@/data/runs/outcome-queries.ts";
import type { Run } from "@/data/runs/queries.ts";
import { EmptyState } from "@/ui/empty-state.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loading } from "@/ui/loading.tsx";
import { Sheet, SheetRow } from "@/ui/sheet.tsx";
import { ConfigHeader } from "./config-header.tsx";
import styles from "./evaluations.module.css";
import { ResultCell } from "./result-cell.tsx";
import { SampleValues } from "./sample-values.tsx";
import { ScoreDetails } from "./score-details.tsx";

const NARROWEST_COLUMN = 190;

export function ResultsSheet({ run, page }: { run: Run; page: number }): ReactNode {
  const summary = useRunSummary(run.id);
  const rows = useRunRows(run.id, page);
  const [openResultId, setOpenResultId] = useState<string | null>(null);

  const failed = [summary, rows].find((query) => query.error);
  const failure = failed && <LoadError title="Failed to fetch evaluation results" query={failed} />;
  if (!summary.data || !rows.data) return failure ?? <Loading label="Loading results..." />;
  if (rows.data.length === 0) {
    return <EmptyState icon={<TableOutlined />} title="No evaluation samples found for this session" />;
  }

  const { configs } = summary.data;
  const isRunning = run.status === "in_progress";
  const openResult = rows.data.flatMap(({ results }) => results).find(({ id }) => id === openResultId);
  const openConfig = configs.find(({ id }) => id === openResult?.config_id);

  return (
    <>
      {failure}
      <Sheet
        label="Results"
        minWidth={(configs.length + 1) * NARROWEST_COLUMN}
        isStale={rows.isPlaceholderData}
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
        {rows.data.map((row) => (
          <SheetRow key={row.id} number={row.position + 1}>
            <td>
              <SampleValues columns={run.columns} values={row.variable_values} />
            </td>
            {configs.map((config) => (
              <ResultCell
                key={config.id}
                config={config}
                results={row.results.filter((result) => result.config_id === config.id)}
                isRunning={isRunning}
                onOpen={setOpenResultId}
              />
            ))}
          </SheetRow>
        ))}
      </Sheet>
      {openResult && openConfig && (
        <ScoreDetails result={openResult} config={openConfig} onClose={() => setOpenResultId(null)} />
      )}
    </>
  );
}
