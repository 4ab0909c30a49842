import type { Session } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { stringifyJson } from "../../supabase/functions/_shared/domain/exact-json.ts";
import type { Flags } from "../eval/flags.ts";
import { digest } from "./digest.ts";
import { baselineLabel, type Prepared } from "./prepare.ts";

const CHANGES = {
  prompts: "the prompts or models",
  targets: "the targets, their code or any file that git tracks",
  evaluators: "the evaluators",
  rows: "the rows",
  settings: "the baseline, repeats, temperatures or early stopping",
};

type Part = keyof typeof CHANGES;

export function fingerprintsOf(prepared: Prepared, flags: Flags): Record<Part, string> {
  const { prompts, targets, evaluators, table } = prepared;
  const of = (value: unknown): string => digest([stringifyJson(value)]);
  return {
    prompts: of(
      prompts.map(({ label, request }) => [label, { ...request, variable_types: prepared.variableTypes }]),
    ),
    targets: of(targets.map(({ label, name, version }) => [label, name, version])),
    evaluators: of(evaluators.map(({ kpi }) => kpi)),
    rows: table ? digest([table.columns, ...table.rows].flat()) : of(flags.dataset),
    settings: of([
      baselineLabel(prepared, flags),
      flags.repeats ?? 1,
      flags.temperature,
      flags.earlyStop ?? false,
    ]),
  };
}

/** Otherwise the exit code would be a verdict on something other than today's file. */
export function requireUnchanged({ source, rescore }: Session, prepared: Prepared, flags: Flags): void {
  const before = source?.fingerprints;
  if (!before) throw new Error("That session did not come from an evaluation file.");
  if (rescore)
    throw new Error("That session has been re-scored. Restore its earlier scores, or start a new run.");
  const now = fingerprintsOf(prepared, flags);
  const changed = (Object.keys(CHANGES) as Part[]).filter((part) => now[part] !== before[part]);
  if (changed.length > 0)
    throw new Error(
      `Since this session began, something has changed in ${changed.map((part) => CHANGES[part]).join("; and in ")}. Go back to it, with the same flags, or start a new run. --code-timeout, --concurrency and --max-cost may differ.`,
    );
}
