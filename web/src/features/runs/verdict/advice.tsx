import { nextStep, USEFUL_GRADES } from "@domain/stats/verdict/next-step.ts";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import type { Run } from "@/data/runs/queries.ts";
import { useSlices } from "@/data/runs/verdict/parts.ts";
import { useRunVerdict } from "@/data/runs/verdict/queries.ts";

/** The page looks for a slice that got worse by itself, unless that would hold up the database. */
const SLICED_OUTPUTS = 20_000;
const TAB_NAMES = { judge: "Open Judge Check", pairs: "Open Head to Head" };

/** Under a finished run's verdict: what speaks against it, and what to do next. */
export function Advice({ run }: { run: Run }): ReactNode {
  const verdict = useRunVerdict(run.id);
  const pairs = verdict?.comparisons.length ?? 0;
  const slices = useSlices(
    run.id,
    undefined,
    run.finished && pairs > 0 && pairs * run.row_count <= SLICED_OUTPUTS,
  );
  if (!verdict || !run.finished) return null;

  const [warning] = slices.data?.flatMap(({ warnings }) => warnings) ?? [];
  const grades = verdict.configs
    .flatMap(({ evaluators }) => evaluators)
    .reduce((sum, { corrected }) => sum + (corrected?.grades ?? 0), 0);
  const [byPeople] = verdict.corrected_comparisons
    .filter(({ a, b }) => [a, b].includes(verdict.winner ?? a))
    .sort((one, other) => Math.abs(one.diff) - Math.abs(other.diff));
  const { text, tab } = nextStep(verdict);
  return (
    <>
      {byPeople && grades >= USEFUL_GRADES && <p data-aside>{byPeople.sentence}</p>}
      {warning && (
        <p data-aside>
          {warning} <Link to="?tab=slices#comparison">See the slices</Link>
        </p>
      )}
      {run.baseline_position === null && (
        <p data-aside>
          <strong>Next:</strong> {text} {tab && <Link to={`?tab=${tab}#comparison`}>{TAB_NAMES[tab]}</Link>}
        </p>
      )}
    </>
  );
}
