import { resolve } from "node:path";
import {
  type Assertion,
  isCode,
  leavesOf,
  readAssertions,
} from "../../supabase/functions/_shared/domain/evaluators/assertions/assertion.ts";
import { ruleOf } from "../../supabase/functions/_shared/domain/evaluators/assertions/score-assertions.ts";
import {
  asksModel,
  evaluatorProblem,
  evaluatorSchema,
  type Kpi,
} from "../../supabase/functions/_shared/domain/evaluators/evaluator.ts";
import { STARTER_RUBRICS } from "../../supabase/functions/_shared/domain/evaluators/starter-rubrics.ts";
import { stringifyJson } from "../../supabase/functions/_shared/domain/exact-json.ts";
import type { Table } from "../../supabase/functions/_shared/domain/files/table.ts";
import type { Entry } from "../../supabase/functions/_shared/domain/suites/entry.ts";
import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";
import { calleeOf } from "../code/code-assertions.ts";
import { parseReference, REFERENCE_HINT } from "../code/languages.ts";
import { readUserFile } from "../eval/user-files.ts";
import { digest } from "./digest.ts";
import type { Evaluation } from "./evaluation.ts";
import { at, mistake } from "./mistakes.ts";
import type { EvaluationFile } from "./schema.ts";

export interface FileEvaluator {
  kpi: Kpi;
  place: string;
  /** For rows whose assertions hold code: every cell, and each piece of code once. */
  assertions?: { cells: Set<string>; code: Assertion[] };
}

async function codeOptions(reference: string | undefined, folder: string): Promise<Kpi["options"]> {
  const parsed = parseReference(reference ?? "");
  if (!parsed || (parsed.language === "python" && !parsed.name)) throw new Error(REFERENCE_HINT);
  return { function: reference, version: digest([await readUserFile(resolve(folder, parsed.path))]) };
}

async function readEvaluator(
  { function: reference, rubric, ...fields }: EvaluationFile["evaluators"][number],
  entry: Entry,
  folder: string,
): Promise<Kpi> {
  const given = { ...(rubric && STARTER_RUBRICS[rubric]), ...(reference && { type: "code" }), ...fields };
  if (!given.name) throw mistake(entry, '"name" is missing.');
  const kpi = evaluatorSchema.parse(given);
  if (reference && kpi.type !== "code")
    throw mistake(entry.at("function"), "Only the type code takes a function.");
  if (kpi.type === "code")
    kpi.options = {
      ...kpi.options,
      ...(await at(entry.at("function"), () => codeOptions(reference, folder))),
    };
  const [unknown] = Object.keys(kpi.options).filter((key) => key !== "assertion");
  if (kpi.type === "judge" && unknown)
    throw mistake(entry.at("options", unknown), `A judge has no option "${unknown}".`);
  if (asksModel(kpi.type) && kpi.goal.trim() === "")
    throw mistake(entry, "A judge needs a goal or a rubric. For a check, name its type.");
  const problem = evaluatorProblem(kpi);
  if (problem) throw mistake(entry.at("options"), problem);
  return kpi;
}

export async function readEvaluators({ written, entry, folder }: Evaluation): Promise<FileEvaluator[]> {
  const evaluators: FileEvaluator[] = [];
  for (const [index, fields] of written.evaluators.entries()) {
    const own = entry.at("evaluators", index);
    const kpi = await readEvaluator(fields, own, folder);
    if (evaluators.some((other) => other.kpi.name === kpi.name))
      throw mistake(own, `Two evaluators are named "${kpi.name}".`);
    evaluators.push({ kpi, place: own.place });
  }
  return evaluators;
}

/** Checks every row's assertions now. If some are code, the evaluator must run here, and so becomes own code. */
export async function withRowAssertions(
  evaluator: FileEvaluator,
  { columns, rows }: Table,
  folder: string,
): Promise<FileEvaluator> {
  const { kpi, place } = evaluator;
  const column = columns.indexOf(kpi.expected_column ?? "");
  if (kpi.type !== "assertions" || column === -1) return evaluator;
  const cells = new Set<string>();
  const code = new Map<string, Assertion>();
  for (const [index, { [column]: cell = "" }] of rows.entries()) {
    if (cells.has(cell)) continue;
    cells.add(cell);
    try {
      for (const assertion of leavesOf(readAssertions(cell).assert)) {
        if (isCode(assertion)) code.set(stringifyJson([assertion.type, assertion.value]), assertion);
        else ruleOf(assertion);
      }
    } catch (cause) {
      throw new Error(`${place}: Row ${index + 1}: ${messageOf(cause)}`, { cause });
    }
  }
  if (code.size === 0) return evaluator;
  const files = [...code.values()]
    .map((assertion) => calleeOf(assertion, folder))
    .flatMap((callee) => ("file" in callee ? [callee.file] : []));
  const version = digest(await Promise.all([...new Set(files)].sort().map((file) => readUserFile(file))));
  return {
    kpi: { ...kpi, type: "code", options: { function: "The row's assertions", version, assertion: true } },
    place,
    assertions: { cells, code: [...code.values()] },
  };
}
