import { z } from "zod";
import type { Message } from "../prompts/prompt.ts";
import { isVariableName } from "../prompts/template.ts";

/** In a provider's place, for a target or an evaluator that runs on the user's machine. */
export const CODE_PROVIDER = "_code";

/** Where a run of an evaluation file came from. */
export const runSourceSchema = z.object({
  file: z.string().max(1000),
  commit: z.string().max(100).nullish(),
  branch: z.string().max(300).nullish(),
  dirty: z.boolean().default(false).describe("Whether tracked files differed from the commit"),
  fingerprints: z
    .record(z.string().max(50), z.string().max(100))
    .optional()
    .describe("Of the file's parts, so that a run is resumed only with what it began with"),
});
export type RunSource = z.infer<typeof runSourceSchema>;

export function isOwnCode({ provider }: { provider?: string | null }): boolean {
  return provider === CODE_PROVIDER;
}

/** Such a run goes on only while `assay eval` is there to run the code. */
export function runsOwnCode(session: {
  prompts: Array<{ provider?: string | null }>;
  kpis: Array<{ type: string }>;
}): boolean {
  return session.prompts.some(isOwnCode) || session.kpis.some(({ type }) => type === "code");
}

/** Those that a run is about. An earlier commit's are there only to be compared with. */
export function testedConfigs<Config extends { prompt_id: string }>(
  configs: Config[],
  prompts: Array<{ id: string; earlier_commit: string | null }>,
): Config[] {
  return configs.filter(({ prompt_id }) => !prompts.find(({ id }) => id === prompt_id)?.earlier_commit);
}

/** "main at 1a2b3c4, with changes". Empty outside a repository. */
export function describeCommit({ commit, branch, dirty }: RunSource): string {
  if (!commit) return "";
  return `${branch ? `${branch} at ` : ""}${commit.slice(0, 7)}${dirty ? ", with changes" : ""}`;
}

/** A target is given every column but the expected answers. */
export function targetColumns(
  columns: string[],
  evaluators: Array<{ expected_column?: string | null }>,
): string[] {
  const expected = new Set(evaluators.map(({ expected_column }) => expected_column?.normalize()));
  return columns.filter((column) => !expected.has(column.normalize()));
}

/** What judges and people are shown as a target's input. */
export function targetMessages(columns: string[]): Message[] {
  const named = columns.filter(isVariableName);
  const lines = named.map((name) => (named.length > 1 ? `${name}: {${name}}` : `{${name}}`));
  return [{ role: "user", content: lines.join("\n\n") }];
}
