import { relative } from "node:path";
import type { CreateSessionInput } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { toolsOf } from "../../supabase/functions/_shared/contract/tasks/tool-fields.ts";
import type { FileTypes } from "../../supabase/functions/_shared/domain/prompts/variable.ts";
import { evaluatorVariables } from "../../supabase/functions/_shared/domain/evaluators/evaluator-template.ts";
import type { Table } from "../../supabase/functions/_shared/domain/files/table.ts";
import { requiredColumns } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import type { RunSource } from "../../supabase/functions/_shared/domain/runs/own-code.ts";
import { type Flags, isId } from "../eval/flags.ts";
import { fileTypesIn, type LocalFiles, withFiles } from "./attachments.ts";
import { type Contenders, readContenders } from "./contenders.ts";
import type { Evaluation } from "./evaluation.ts";
import { type FileEvaluator, readEvaluators, withRowAssertions } from "./evaluators.ts";
import { GIT_PREFIX, readGitBaseline } from "./git-baseline.ts";
import { findRepository } from "./git.ts";
import { readRows } from "./rows.ts";
import type { Secrets } from "./secrets.ts";

/** All that can be read and checked without a server. */
export interface Prepared extends Contenders {
  evaluators: FileEvaluator[];
  /** Undefined when a flag names a stored dataset. */
  table: Table | undefined;
  files: LocalFiles;
  variableTypes: FileTypes | undefined;
  source: RunSource;
}

/** A flag wins over the file. */
export function withFileSettings(flags: Flags, { written }: Evaluation): Flags {
  const {
    task,
    repeats,
    max_cost: maxCost,
    early_stop: earlyStop,
    reuse,
    gate,
    timeout: codeTimeout,
    concurrency,
  } = written;
  return {
    task,
    repeats,
    maxCost,
    earlyStop,
    reuse,
    codeTimeout,
    concurrency,
    minScore: gate?.min_score,
    baseline: gate?.baseline,
    slice: gate?.slices,
    ...flags,
  };
}

export async function prepare(
  evaluation: Evaluation,
  flags: Flags,
  secrets: Secrets,
  scratch: string,
): Promise<Prepared> {
  const { folder, path } = evaluation;
  const repository = await findRepository(folder);
  const current = await readContenders(evaluation, flags, {
    home: { folder },
    codeKey: repository?.codeKey ?? "",
    secrets,
  });
  const written = await readEvaluators(evaluation);
  const ref = flags.baseline?.startsWith(GIT_PREFIX) ? flags.baseline.slice(GIT_PREFIX.length) : undefined;
  const earlier =
    ref === undefined
      ? undefined
      : await readGitBaseline({ ref, evaluation, current, repository, flags, secrets, scratch });
  const prompts = [...current.prompts, ...(earlier?.prompts ?? [])];

  const sent = prompts.flatMap(({ request }) => requiredColumns(request.messages, toolsOf(request)));
  const variableTypes = fileTypesIn(evaluation);
  const variables = [
    ...sent,
    ...Object.keys(variableTypes ?? {}),
    ...written.flatMap(({ kpi }) => [
      ...evaluatorVariables(kpi),
      ...(kpi.expected_column ? [kpi.expected_column] : []),
    ]),
  ];
  if (flags.dataset && isId(flags.dataset) && variableTypes && current.targets.length > 0)
    throw new Error(
      "Your own code needs its files on this machine. Write the dataset out with assay pull, and run that.",
    );
  const [table, files = new Map()] =
    flags.dataset && isId(flags.dataset)
      ? []
      : await withFiles(evaluation, await readRows(evaluation, flags, variables), sent);
  const { commit, branch, dirty = false } = repository ?? {};
  return {
    prompts,
    targets: [...current.targets, ...(earlier?.targets ?? [])],
    evaluators: table
      ? await Promise.all(written.map((evaluator) => withRowAssertions(evaluator, table, folder)))
      : written,
    table,
    files,
    variableTypes,
    source: { file: relative(repository?.root ?? ".", path), commit, branch, dirty },
  };
}

/** The label that the server is to take as the baseline. An earlier commit with several configurations has no one. */
export function baselineLabel(
  { prompts, targets }: Prepared,
  { baseline, earlyStop, temperature = [] }: Flags,
): string | undefined {
  if (!baseline?.startsWith(GIT_PREFIX)) return baseline && !isId(baseline) ? baseline : undefined;
  const [only, ...others] = [...prompts, ...targets].filter(({ earlier_commit }) => earlier_commit);
  if (only && others.length === 0 && !("request" in only && temperature.length > 1)) return only.label;
  if (earlyStop)
    throw new Error(
      `Early stopping needs one baseline, and ${baseline} has several configurations. Choose one with --variant and --model.`,
    );
  return undefined;
}

export function sessionRequest(prepared: Prepared, flags: Flags): Omit<CreateSessionInput, "task_id"> {
  const { prompts, targets, evaluators, variableTypes: variable_types } = prepared;
  const { temperature: temperatures, repeats, maxCost: max_cost, reuse, earlyStop: early_stop } = flags;
  const reusesBaseline = reuse !== false;
  return {
    prompts: prompts.map(({ label, earlier_commit, request }) => ({
      ...request,
      variable_types,
      label,
      earlier_commit,
      reuse: earlier_commit ? reusesBaseline : undefined,
    })),
    // Git does not see all that code in the working tree depends on, so that is always run.
    targets: targets.map(({ label, name, version, earlier_commit }) => ({
      label,
      name,
      version,
      variable_types,
      earlier_commit,
      reuse: Boolean(earlier_commit) && reusesBaseline,
    })),
    kpis: evaluators.map(({ kpi }) => kpi),
    config: { temperatures, repeats, max_cost, reuse, early_stop, baseline: baselineLabel(prepared, flags) },
  };
}
