import { TableOutlined } from "@ant-design/icons";
import { useState, type ReactNode } from "react";
import { FIRST_ROWS, useRunRows, useRunSummary } from "@/data/runs/outcome-queries.ts";
import type { Run } from "@/data/runs/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { ScoreDetails } from "./score-details.tsx";
import { SideBySide } from "./side-by-side.tsx";

export function ResultsSheet({ run, page }: { run: Run; page: number }): ReactNode {
  const summary = useRunSummary(run.id);
  const rows = useRunRows(run.id, { ...FIRST_ROWS, page });
  const [openResultId, setOpenResultId] = useState<string | null>(null);

  const failed = [summary, rows].find((query) => query.error);
  const failure = failed && <LoadError title="Failed to fetch evaluation results" query={failed} />;
  if (!summary.data || !rows.data) return failure ?? <Loading label="Loading results..." />;
  if (rows.data.total === 0) {
    return <EmptyState icon={<TableOutlined />} title="No evaluation samples found for this session" />;
  }

  const { configs } = summary.data;
  const { items } = rows.data;
  const openResult = items.flatMap(({ results }) => results).find(({ id }) => id === openResultId);
  const openConfig = configs.find(({ id }) => id === openResult?.config_id);

  return (
    <>
      {failure}
      <SideBySide
        run={run}
        configs={configs}
        rows={items}
        isStale={rows.isPlaceholderData}
        onOpen={setOpenResultId}
      />
      {openResult && openConfig && (
        <ScoreDetails result={openResult} config={openConfig} onClose={() => setOpenResultId(null)} />
      )}
    </>
  );
}
