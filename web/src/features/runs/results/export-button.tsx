import { toolsOf } from "@contract/tasks/tool-fields.ts";
import type { RowFilter } from "@domain/runs/run-rows.ts";
import { truncate } from "@domain/text.ts";
import type { ReactNode } from "react";
import { useExportRun } from "@/data/runs/export.ts";
import { FIRST_ROWS, type RowView } from "@/data/runs/outcome-queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { ExportMenu, RESULT_FORMATS } from "@/ui/controls/export-menu.tsx";
import type { RunResults } from "./use-run-results.ts";

const NOUNS: Record<RowFilter, string> = {
  all: "sample",
  failed: "failed sample",
  errored: "errored sample",
  disagreeing: "disagreeing sample",
};

interface Props {
  results: RunResults;
  view: RowView;
  /** How many samples the view has; undefined while they are being found. */
  total: number | undefined;
  label?: string;
}

export function ExportButton({
  results: { run, configs, session },
  view,
  total = 0,
  label,
}: Props): ReactNode {
  const config = configs.length > 1 ? configs.find(({ id }) => id === view.configId)?.label : undefined;
  const matching = view.search && ` matching “${truncate(view.search, 30)}”`;
  const of = configs.length > 1 ? `, for ${config ?? "every configuration"}` : "";
  const name = [run.name, config, view.filter !== "all" && view.filter, view.search && "search"];
  const prompts = session.prompts.map((prompt) => ({ ...prompt, tools: toolsOf(prompt) }));
  return (
    <ExportMenu
      label={label}
      name={name.filter(Boolean).join(" - ")}
      holds={countOf(total, NOUNS[view.filter]) + matching + of}
      formats={RESULT_FORMATS}
      hasFiles={prompts.some(({ variable_types }) => variable_types)}
      disabled={total === 0}
      mutation={useExportRun(run, { configs, prompts, evaluators: session.kpis }, view)}
    />
  );
}

export function ExportAllButton({ results }: { results: RunResults }): ReactNode {
  return (
    <ExportButton label="Export All" results={results} view={FIRST_ROWS} total={results.run.row_count} />
  );
}
