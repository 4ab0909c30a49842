import { z } from "zod";
import { evaluatorVariables } from "../../domain/evaluators/evaluator-template.ts";
import type { Kpi } from "../../domain/evaluators/evaluator.ts";
import { type InputColumn, inputColumns } from "../../domain/prompts/variable-columns.ts";
import type { Step } from "../../domain/prompts/variable-path.ts";
import type { Message } from "../../domain/prompts/prompt.ts";
import { findVariables } from "../../domain/prompts/template.ts";
import { isFileType, type Variable } from "../../domain/prompts/variable.ts";
import { Refusal } from "../../refusal.ts";

/** What decides the columns of new samples. */
export interface SampleNeeds {
  /** The prompts' variables, as they are written. */
  variables: string[];
  /** The columns that they read or compare with are filled too. */
  evaluators: Kpi[];
  declared: Variable[];
  datasetColumns: string[];
  /** The prompts' history and turns messages. */
  placeholders?: Message[];
}

/** A cell as the model writes it. Strict schemas have no open objects, so an object is a list of pairs. */
const pairs = z.array(
  z.object({ key: z.string(), value: z.union([z.string(), z.number(), z.boolean(), z.null()]) }),
);
const CELLS = {
  string: z.string(),
  number: z.number(),
  boolean: z.boolean(),
  array: z.array(z.string()),
  object: pairs,
  messages: z.array(z.object({ role: z.enum(["user", "assistant"]), content: z.string() })),
};
type CellType = keyof typeof CELLS;

const MOST_REQUIRED_ITEMS = 20;
const HISTORY = "A conversation so far. The user speaks first and last.";
const TURNS =
  "What the user says in one conversation, turn by turn. It must make sense whatever the replies are.";

export interface SampleColumn extends Pick<InputColumn, "name" | "readers" | "paths"> {
  type: CellType;
  description: string;
  isInput: boolean;
}

const EXPECTED: Partial<Record<Kpi["type"], [CellType, string]>> = {
  exact: ["string", "The right answer, letter for letter as the prompt says to write it, and nothing else."],
  contains: ["string", "A short text that every right answer contains."],
  number: ["number", "The right answer."],
  json_fields: [
    "object",
    "The top-level fields of the right answer that have only one right value. Leave out free text.",
  ],
};

/** The variables, and then the columns that evaluators compare with, so that an answer is written after its question. */
export function sampleColumns({
  variables,
  evaluators,
  declared,
  datasetColumns,
  placeholders = [],
}: SampleNeeds): SampleColumn[] {
  const read = inputColumns(
    [...variables, ...evaluators.flatMap(evaluatorVariables)],
    datasetColumns,
    declared,
  );
  const columns = read.map(({ type = "string", description = "", ...column }): SampleColumn => {
    if (isFileType(type))
      throw new Refusal(
        400,
        `{${column.name}} takes files, which the assistant cannot make. Drop your own on the dataset.`,
      );
    const isInput = column.readers.some((name) => variables.includes(name));
    const role = placeholders.find(({ content }) => findVariables([content]).includes(column.name))?.role;
    if (role === "history")
      return { ...column, type: "messages", description: description || HISTORY, isInput };
    if (role === "turns") return { ...column, type: "array", description: description || TURNS, isInput };
    return { ...column, type, description, isInput };
  });
  // A check is particular about the form of its column; a judge takes any.
  const checksFirst = evaluators.toSorted((a, b) => Number(a.type === "judge") - Number(b.type === "judge"));
  for (const { type: evaluator, expected_column: name } of checksFirst) {
    if (!name || columns.some((column) => column.name === name)) continue;
    const [type, description] = EXPECTED[evaluator] ?? ["string", "An ideal answer."];
    columns.push({ name, type, description, isInput: false, readers: [], paths: [] });
  }
  return columns;
}

/** A JSON value in which each of these paths leads to a text. */
function shapeFor(paths: Step[][]): z.ZodType {
  const open = paths.filter((steps) => steps.length > 0);
  if (open.length === 0) return z.string();
  const rest = (some: Step[][]): z.ZodType => shapeFor(some.map((steps) => steps.slice(1)));
  const firsts = [...new Set(open.map(([first]) => String(first)))];
  if (firsts.every((first) => /^\d+$/.test(first))) {
    const minItems = Math.min(MOST_REQUIRED_ITEMS, Math.max(...firsts.map(Number)) + 1);
    return z.array(rest(open)).meta({ minItems });
  }
  const under = (key: string): Step[][] => open.filter(([first]) => String(first) === key);
  return z.object(Object.fromEntries(firsts.map((key) => [key, rest(under(key))])));
}

export function rowShape(columns: SampleColumn[]): z.ZodType<Record<string, unknown>> {
  const cells = columns.map(({ name, type, description, paths }) => {
    const cell = paths.length > 0 ? shapeFor(paths) : CELLS[type];
    return [name, description ? cell.meta({ ...cell.meta(), description }) : cell] as const;
  });
  return z.object(Object.fromEntries(cells));
}

/** Samples hold text. An object with no fields counts as blank. */
export function cellText({ type, paths }: SampleColumn, cell: unknown): string {
  if (typeof cell === "string") return cell;
  if (type !== "object" || paths.length > 0) return JSON.stringify(cell);
  const entries = pairs.parse(cell).map(({ key, value }) => [key, value] as const);
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries)) : "";
}
