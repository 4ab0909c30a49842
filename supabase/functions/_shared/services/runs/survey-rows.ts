import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { PDF, sightProblem } from "../../domain/attachments/file-facts.ts";
import { type Fillable, type Filled, fillPrompt } from "../../domain/conversations/fill-prompt.ts";
import { filesIn } from "../../domain/conversations/sent-message.ts";
import { toValues } from "../../domain/files/columns.ts";
import type { Table } from "../../domain/files/table.ts";
import { isBlankMessage, promptVariables, type RowValues } from "../../domain/prompts/prompt.ts";
import { readValues } from "../../domain/prompts/template.ts";
import { possibleColumns } from "../../domain/prompts/variable-columns.ts";
import { type RowShape, shapeOf, shapingPart } from "../../domain/runs/row-shape.ts";
import { Refusal } from "../../refusal.ts";
import { findFiles, usedFiles } from "../attachments/find-files.ts";
import type { Catalogue } from "../models/catalogue.ts";

export type RowSource = { p_dataset: string } | { p_run: string } | Table;

/** What the first rows hold for one prompt's placeholders and files. Both lists are empty for a prompt of plain text. */
export interface Survey {
  shapes: RowShape[];
  /** Rows that cannot be sent. They count from 1. */
  faults: Array<{ number: number; problem: string }>;
  /** Some row's history ends the prompt with an assistant message. */
  endsAnswered?: boolean;
}

const MOST_ROWS = 2000;

/** The first rows' cells for these variables. The database stops at about 4 MB. */
export async function firstRows(
  db: Db,
  source: RowSource,
  variables: string[],
  limit: number,
): Promise<RowValues[]> {
  if ("rows" in source) return source.rows.slice(0, limit).map((row) => toValues(source.columns, row));
  const names = possibleColumns(variables);
  return unwrap(await db.rpc("first_cells", { ...source, p_columns: names, p_limit: limit })) as RowValues[];
}

async function survey(db: Db, workspaceId: string, source: RowSource, prompt: Fillable): Promise<Survey> {
  const variables = promptVariables(prompt.messages);
  const rows = variables.length > 0 ? await firstRows(db, source, variables, MOST_ROWS) : [];
  const filled = rows.map((row): Filled => {
    const { values, problem } = readValues(variables, row);
    return problem ? { messages: [], laterTurns: [], problem } : fillPrompt(prompt, values);
  });
  const parts = filled.map(({ messages, laterTurns }) => filesIn([...messages, ...laterTurns]));
  const files = await findFiles(db, workspaceId, parts.flat());
  const endsAnswered = filled.some(({ messages }) => messages.at(-1)?.role === "assistant");
  const found: Survey = { shapes: [], faults: [], endsAnswered };
  for (const [index, row] of filled.entries()) {
    try {
      if (row.problem) throw new Refusal(400, row.problem);
      found.shapes.push(shapeOf(row, usedFiles(parts[index] ?? [], files)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      found.faults.push({ number: index + 1, problem: error.message });
    }
  }
  return found;
}

/** One survey for each prompt. Prompts that differ only in their text share it. */
export async function surveyRows(
  db: Db,
  workspaceId: string,
  source: RowSource,
  prompts: Fillable[],
): Promise<Survey[]> {
  const done = new Map<string, Survey>();
  const surveys: Survey[] = [];
  for (const whole of prompts) {
    const prompt = shapingPart(whole);
    const key = JSON.stringify(prompt);
    const found = done.get(key) ?? (await survey(db, workspaceId, source, prompt));
    done.set(key, found);
    const isFollowed = whole.messages.findLast((message) => !isBlankMessage(message))?.role !== "history";
    surveys.push(found.endsAnswered && isFollowed ? { ...found, endsAnswered: false } : found);
  }
  return surveys;
}

/** Refuses a model that cannot see these rows' files, and gives what is worth saying of the others. A check has no model. */
export function checkSight(
  catalogue: Catalogue,
  callers: Array<{ provider?: string | null; model?: string | null }>,
  surveys: Survey[],
): string[] {
  const calls = [...new Set(surveys)]
    .flatMap(({ shapes }) => shapes.map(({ files }) => files))
    .filter(({ length }) => length > 0);
  if (calls.length === 0) return [];
  const hasPdf = calls.flat().some(({ facts }) => facts.type === PDF);
  return callers.flatMap(({ provider, model }) => {
    if (!provider || !model) return [];
    const { rules } = catalogue.choose(provider, model);
    const problem = calls.map((files) => sightProblem(model, rules, files)).find(Boolean);
    if (problem) throw new Refusal(400, problem);
    return [
      rules.takes_images === undefined &&
        `It is not known whether ${model} can see pictures. Try one sample first.`,
      hasPdf && !rules.takes_pdf && `${model} takes no PDF here, so it is sent each page as a picture.`,
    ].filter((warning) => warning !== false);
  });
}
