import { z } from "zod";
import { formatCount } from "../format.ts";
import {
  againstPrevious,
  type Contender,
  contenderSchema,
  isScoredAlike,
  previousComparisonSchema,
  previousSumsSchema,
} from "../stats/baselines/against-previous.ts";
import { againstOwnBaseline } from "../stats/baselines/baseline.ts";
import { intervalSchema } from "../stats/verdict/comparisons.ts";
import { meanInterval } from "../stats/methods/mean-interval.ts";
import { runVerdict } from "../stats/verdict/run-verdict.ts";
import { isOwnCode, runSourceSchema } from "./own-code.ts";
import { type ConfigSummary, type RunSummary, runSummarySchema } from "./run-summary.ts";

/** As many as the `run_standings` database function takes. */
const RUNS_A_READ = 50;

const standingsSchema = z.array(
  z.object({
    run: contenderSchema,
    created_at: z.string(),
    simulated: z.boolean(),
    source: runSourceSchema.nullable().catch(null),
    summary: runSummarySchema,
    deployed: z.object({ config_id: z.string(), version: z.number() }).nullable(),
    previous: contenderSchema.nullable(),
    sums: previousSumsSchema.nullable(),
  }),
);

const scoredConfigSchema = z.object({
  id: z.string(),
  label: z.string(),
  model: z.string(),
  version: z.number().nullable().describe("Of the variant that its prompt came from"),
  mean: z.number().nullable(),
  ci: intervalSchema.describe("The 95% interval of the mean"),
  scored: z.number(),
});

const changeSchema = z.object({
  kind: z.enum(["prompt", "model", "parameters", "rows", "evaluators"]),
  text: z.string(),
});

export const historyEntrySchema = z.object({
  id: z.string(),
  number: z.number(),
  name: z.string(),
  created_at: z.string(),
  simulated: z.boolean(),
  source: runSourceSchema.nullable().describe("The evaluation file and commit that it ran, if any"),
  rows: z.number(),
  best: scoredConfigSchema.describe(
    "The highest mean, of those that early stopping did not drop and errors did not spoil",
  ),
  deployed: scoredConfigSchema
    .nullable()
    .describe("The configuration that is the task's deployed version, if one is"),
  verdict: z.string().describe("The sentence about its own configurations"),
  previous: previousComparisonSchema.nullable(),
  changes: z.array(changeSchema).describe("From the previous session's best to this one's"),
});

export type HistoryEntry = z.infer<typeof historyEntrySchema>;
export type RunChange = z.infer<typeof changeSchema>;
type Standing = z.infer<typeof standingsSchema>[number];

/** "A v2": a grid's label also names the model and the temperature, which are told apart. */
export function promptName({ label, version }: { label: string; version: number | null }): string {
  const [prompt = label] = label.split(" · ");
  return version === null ? prompt : `${prompt} v${version}`;
}

function changeOf(kind: RunChange["kind"], title: string, before: string, after: string): RunChange {
  return { kind, text: before === after ? `${title} edited` : `${title}: ${before} → ${after}` };
}

function changesBetween(previous: Contender, run: Contender, matched: number): RunChange[] {
  const both = (of: (side: Contender) => string): [string, string] => [of(previous), of(run)];
  const differs = (of: (side: Contender) => unknown): boolean => of(previous) !== of(run);
  const model = ({ best }: Contender): string =>
    differs((side) => side.best.provider) ? `${best.provider}/${best.model}` : best.model;
  const rows = [
    run.rows > matched && `${formatCount(run.rows - matched)} new`,
    previous.rows > matched && `${formatCount(previous.rows - matched)} gone`,
  ].filter(Boolean);
  const changes: Array<RunChange | false> = [
    differs((side) => side.prompt_key) &&
      changeOf(
        "prompt",
        isOwnCode(run.best) ? "Code" : "Prompt",
        ...both(({ best, version }) => promptName({ ...best, version })),
      ),
    differs(model) && changeOf("model", "Model", ...both(model)),
    differs((side) => side.parameters_key) && { kind: "parameters", text: "Parameters edited" },
    rows.length > 0 && { kind: "rows", text: `Rows: ${rows.join(", ")}` },
    !isScoredAlike(previous, run) && { kind: "evaluators", text: "Evaluators changed" },
  ];
  return changes.filter((change) => change !== false);
}

function scoredConfig(config: ConfigSummary, version: number | null): HistoryEntry["best"] {
  const { id, label, model, mean, scored } = config;
  return { id, label, model, version, mean, ci: meanInterval(config), scored };
}

/** The answer to what the run asked: the best, or the cheapest that is no worse. */
function answerOf(summary: RunSummary): string {
  const { alpha, sentence } = runVerdict(summary);
  const { goal, configs } = summary;
  if (!goal || configs.length < 2) return sentence;
  return againstOwnBaseline(goal.baseline, { summary, margin: goal.margin, alpha })?.sentence ?? sentence;
}

function toEntry(standing: Standing): HistoryEntry {
  const { run, summary, deployed, previous, sums, created_at, simulated, source } = standing;
  const deployedConfig = summary.configs.find(({ id }) => id === deployed?.config_id);
  return {
    id: run.id,
    number: run.number,
    name: run.name,
    created_at,
    simulated,
    source,
    rows: run.rows,
    best: scoredConfig(run.best, run.version),
    deployed: deployed && deployedConfig ? scoredConfig(deployedConfig, deployed.version) : null,
    verdict: answerOf(summary),
    previous: previous && sums && againstPrevious(run, previous, sums),
    changes: previous && sums ? changesBetween(previous, run, sums.matched) : [],
  };
}

/**
 * Those of these runs that have finished. `read` is the `run_standings` database function, and `compare` is
 * `compare_with_previous`, which is called only for a run whose comparison is not stored yet.
 */
export async function readHistory(
  runIds: string[],
  read: (runIds: string[]) => Promise<unknown>,
  compare: (runId: string) => Promise<unknown>,
): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  for (let from = 0; from < runIds.length; from += RUNS_A_READ) {
    for (const standing of standingsSchema.parse(await read(runIds.slice(from, from + RUNS_A_READ)))) {
      const isOpen = standing.previous !== null && standing.sums === null;
      const settled = isOpen ? standingsSchema.parse(await compare(standing.run.id)) : [standing];
      entries.push(...settled.map(toEntry));
    }
  }
  return entries;
}
