import { columnFor, findReading } from "./template.ts";
import { type Reading, readingsOf, type Step } from "./variable-path.ts";
import { isFileType, type Variable } from "./variable.ts";

/** A column that variables are filled from, with what the task declares of it. */
export interface InputColumn extends Partial<Variable> {
  name: string;
  /** The variables that read it, as they are written. */
  readers: string[];
  /** Those of them that read into its JSON value. */
  paths: Step[][];
}

/** Every column that could fill one of these variables. */
export function possibleColumns(variables: readonly string[]): string[] {
  return [...new Set(variables.flatMap((name) => readingsOf(name).map(({ column }) => column)))];
}

/** The dataset's own names for the columns that fill these variables. */
export function filledFrom(variables: readonly string[], columns: readonly string[]): string[] {
  return [...new Set(variables.flatMap((name) => findReading(name, columns)?.column ?? []))];
}

/** What a run records. While its samples are still to come, any of the possible columns may prove to be the one. */
export function columnsToStore(variables: readonly string[], columns: readonly string[] | null): string[] {
  return columns ? filledFrom(variables, columns) : possibleColumns(variables);
}

export function unreadColumns(columns: readonly string[], variables: readonly string[]): string[] {
  const read = filledFrom(variables, columns);
  return columns.filter((column) => !columnFor(column, read));
}

/** As the dataset has it, else as the task declares it, else the path's root. */
export function chosenReading(
  name: string,
  columns: readonly string[],
  declared: readonly string[],
): Reading {
  const readings = readingsOf(name);
  return findReading(name, columns) ?? findReading(name, declared) ?? readings.at(-1) ?? readings[0];
}

/** What to ask a person for: `{order.city}` and `{order.id}` are one JSON input, `order`. */
export function inputColumns(
  variables: readonly string[],
  columns: readonly string[] = [],
  declared: readonly Variable[] = [],
): InputColumn[] {
  const declaredNames = declared.map(({ name }) => name);
  const inputs = new Map<string, InputColumn>();
  for (const variable of new Set(variables)) {
    const { column: name, steps } = chosenReading(variable, columns, declaredNames);
    const declaration = declared.find((known) => known.name === name.normalize());
    const input: InputColumn = inputs.get(name) ?? { ...declaration, name, readers: [], paths: [] };
    input.readers.push(variable);
    if (steps.length > 0) {
      input.paths.push(steps);
      if (input.type !== "array" && input.type !== "object" && !isFileType(input.type))
        input.type = /^\d+$/.test(String(steps[0])) ? "array" : "object";
    }
    inputs.set(name, input);
  }
  return [...inputs.values()];
}
