import { evaluatorVariables } from "../evaluators/evaluator-template.ts";
import { hasText, type Message, requiredColumns } from "../prompts/prompt.ts";
import { columnFor } from "../prompts/template.ts";
import type { Tool } from "../prompts/tool.ts";
import { chosenReading } from "../prompts/variable-columns.ts";
import { readVariables } from "../prompts/variable.ts";

export interface ReadDataset {
  id: string;
  name: string;
  task_id: string | null;
  columns: string[];
}

export interface ReadingVariant {
  id: string;
  position: number;
  revision: number;
  messages: Message[];
  tools: Tool[];
}

export interface ReadingEvaluator {
  id: string;
  name: string;
  type: string;
  goal: string;
  instructions: string;
  options: unknown;
  expected_column: string | null;
  updated_at: string;
}

/** A task, with everything in it that can name a column. */
export interface ReadingTask {
  id: string;
  name: string;
  /** As stored. */
  variables: unknown;
  variants: ReadingVariant[];
  evaluators: ReadingEvaluator[];
  /** Its own, and the selected one. */
  datasets: ReadDataset[];
}

/** The names by which a task's variables are resolved. */
export interface Names {
  columns: string[];
  declared: string[];
}

export function isSameName(one: string, other: string): boolean {
  return columnFor(one, [other]) !== undefined;
}

export function namesOf({ datasets, variables }: ReadingTask): Names {
  return {
    columns: datasets.flatMap(({ columns }) => columns),
    declared: readVariables(variables).map(({ name }) => name),
  };
}

/** `{order.city}` reads the column `order`, unless one has that whole name. */
export function readsColumn(variable: string, column: string, { columns, declared }: Names): boolean {
  return isSameName(chosenReading(variable, columns, declared).column, column);
}

export function promptReads(
  prompt: { messages: Message[]; tools: Tool[] },
  column: string,
  names: Names,
): boolean {
  return (
    hasText(prompt) &&
    requiredColumns(prompt.messages, prompt.tools).some((name) => readsColumn(name, column, names))
  );
}

export interface Readers {
  variants: ReadingVariant[];
  evaluators: ReadingEvaluator[];
  isDeclared: boolean;
}

export function readersOf(task: ReadingTask, column: string): Readers {
  const names = namesOf(task);
  return {
    variants: task.variants.filter((variant) => promptReads(variant, column, names)),
    evaluators: task.evaluators.filter(
      (evaluator) =>
        isSameName(evaluator.expected_column ?? "", column) ||
        evaluatorVariables(evaluator).some((name) => readsColumn(name, column, names)),
    ),
    isDeclared: columnFor(column, names.declared) !== undefined,
  };
}

export function mentions(task: ReadingTask, column: string): boolean {
  const { variants, evaluators, isDeclared } = readersOf(task, column);
  return isDeclared || variants.length + evaluators.length > 0;
}
