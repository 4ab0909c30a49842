import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import type { Entry, Path } from "../../supabase/functions/_shared/domain/suites/entry.ts";

type Issue = z.core.$ZodIssue;

const MOST_SHOWN = 10;

function isOtherShape(issues: Issue[]): boolean {
  return issues.some(({ code, path }) => code === "invalid_type" && path.length === 0);
}

/** Of a union's alternatives, the one that has the value's shape is the one that was meant. */
function specific(issue: Issue): Issue[] {
  const meant =
    issue.code === "invalid_union" ? issue.errors.find((issues) => !isOtherShape(issues)) : undefined;
  return meant?.flatMap((inner) => specific({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function keysAt(schema: z.core.$ZodType | undefined, path: Path): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodArray) return path.length > 0 ? keysAt(schema.element, path.slice(1)) : [];
  if (!(schema instanceof z.ZodObject)) return [];
  const shape: z.ZodRawShape = schema.shape;
  return path.length > 0 ? keysAt(shape[String(path[0])], path.slice(1)) : Object.keys(shape);
}

function unknownKey(key: string, known: string[]): string {
  const guess = closest(key, known);
  return `There is no key "${key}". ${distance(key, guess) <= 2 + key.length / 5 ? `Did you mean "${guess}"?` : `The keys here are: ${known.join(", ")}.`}`;
}

function describe(issue: Issue, schema: z.ZodType, file: Entry): string[] {
  const entry = file.at(...issue.path);
  if (issue.code === "unrecognized_keys")
    return issue.keys.map((key) => `${entry.at(key).place}: ${unknownKey(key, keysAt(schema, issue.path))}`);
  const name = issue.path.findLast((key) => typeof key === "string") ?? "The file";
  return [
    `${entry.place}: ${entry.value === undefined ? `"${name}" is missing.` : `${name}: ${issue.message}.`}`,
  ];
}

/** Gives the value as it is written. Throws a line for each mistake, misspelt keys first, since they cause others. */
export function checked<Schema extends z.ZodType>(schema: Schema, file: Entry): z.input<Schema> {
  const issues = schema.safeParse(file.value).error?.issues.flatMap(specific);
  if (!issues) return file.value as z.input<Schema>;
  const rank = ({ code }: Issue): number => Number(code !== "unrecognized_keys");
  const lines = issues
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((issue) => describe(issue, schema, file));
  throw new Error(lines.slice(0, MOST_SHOWN).join("\n"));
}

export function mistake(entry: Entry, message: string): Error {
  return new Error(`${entry.place}: ${message}`);
}

/** Puts the entry's place before whatever `work` throws. */
export async function at<Result>(entry: Entry, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${entry.place}: ${(cause as Error).message}`, { cause });
  }
}
