import type { z } from "zod";
import type { evaluatorSchema } from "../evaluators/evaluator.ts";
import type { Table } from "../files/table.ts";
import type { Message, PromptParameters } from "../prompts/prompt.ts";

export interface SuitePrompt {
  label: string;
  messages: Message[];
}

export interface SuiteModel {
  provider: string;
  model: string;
  label?: string;
  parameters: Partial<PromptParameters> & { responseFormat?: "json" | "structured" };
  output_schema?: string;
}

export type SuiteEvaluator = z.input<typeof evaluatorSchema>;

/** Another tool's evaluation, in Assay's terms. */
export interface Suite {
  name: string;
  prompts: SuitePrompt[];
  /** With none, the default model. */
  models: SuiteModel[];
  evaluators: SuiteEvaluator[];
  table: Table;
  /** Those whose cells are JSON. */
  jsonColumns: string[];
  repeats?: number;
  /** The gate that the other tool would apply. */
  minScore?: number;
  /** What has no equal and is left out, each with its place. The user must agree to go on without it. */
  problems: string[];
  /** What works a little differently. */
  notes: string[];
}

/** The files around a suite, by paths that are relative to it. */
export interface SuiteFiles {
  read(path: string): Promise<Uint8Array>;
  /** In order. A path with no wildcard finds itself, if it is there. */
  find(pattern: string): Promise<string[]>;
}

/** Names the file's kind. It ignores a `:function` after the name. */
export function extensionOf(path: string): string {
  return /\.(\w+)(?::[\w.]+)?$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}

/** The item that most share a key with, which gives the shape that the others are held to. */
export function commonest<Item>(items: Item[], keyOf: (item: Item) => string): Item | undefined {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  const most = [...counts.values()].reduce((a, b) => Math.max(a, b), 0);
  return items.find((item) => counts.get(keyOf(item)) === most);
}
