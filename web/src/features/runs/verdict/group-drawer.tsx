import { formatPercent } from "@domain/format.ts";
import type { RunRow, StoredResult } from "@domain/runs/run-rows.ts";
import { labelOf, type Named } from "@domain/stats/verdict/sentence.ts";
import { type ReactNode, useState } from "react";
import { type RowGroup, useGroupRows } from "@/data/runs/verdict/parts.ts";
import { type Line, RowsDrawer } from "../classifier/rows-drawer.tsx";

export interface OpenedGroup {
  group: RowGroup;
  title: string;
  total: number;
}

function verdictLines(first: StoredResult, shown: StoredResult[], judgeId: string, configs: Named[]): Line[] {
  return first.shown_first.flatMap(({ evaluator_id, second_id, winner, reason, error }): Line[] => {
    const second = shown.find(({ id }) => id === second_id);
    if (evaluator_id !== judgeId || !second || (winner ?? error) === null) return [];
    const [one, other] = [labelOf(first.config_id, configs), labelOf(second.config_id, configs)];
    const said =
      winner && { first: `${one} is better.`, second: `${other} is better.`, tie: "A tie." }[winner];
    return [[`Judge, with ${one} first`, error ?? [said, reason].join(" ")]];
  });
}

function linesOf({ variable_values, results }: RunRow, group: RowGroup, configs: Named[]): Line[] {
  const shown = results.filter(
    ({ config_id, imported }) => !imported && ("column" in group || [group.a, group.b].includes(config_id)),
  );
  return [
    ...Object.entries(variable_values),
    ...shown.map(({ config_id, score, output, error }): Line => [
      labelOf(config_id, configs) + (score === null ? "" : ` · ${formatPercent(score)}`),
      output ?? (error === null ? "No output yet." : `Error: ${error}`),
    ]),
    ...("column" in group
      ? []
      : shown.flatMap((first) => verdictLines(first, shown, group.evaluator_id, configs))),
  ];
}

interface Props extends OpenedGroup {
  runId: string;
  configs: Named[];
  onClose: () => void;
}

export function GroupDrawer({ runId, group, configs, ...drawer }: Props): ReactNode {
  const [page, setPage] = useState(1);
  const query = useGroupRows(runId, group, page);
  return (
    <RowsDrawer
      {...drawer}
      query={query}
      page={page}
      linesOf={(row) => linesOf(row, group, configs)}
      onPage={setPage}
    />
  );
}
