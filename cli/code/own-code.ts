import { resolve } from "node:path";
import type { CodeJob, CodeOutcome } from "../../supabase/functions/_shared/contract/runs/code-jobs.ts";
import type { Session } from "../../supabase/functions/_shared/contract/runs/session.ts";
import type { Finding } from "../../supabase/functions/_shared/domain/evaluators/checks/check.ts";
import type { ScoredOutput } from "../../supabase/functions/_shared/domain/evaluators/scored-output.ts";
import { splitThinking } from "../../supabase/functions/_shared/domain/models/thinking.ts";
import type { RowValues } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { valueOf } from "../../supabase/functions/_shared/domain/prompts/template.ts";
import { targetColumns } from "../../supabase/functions/_shared/domain/runs/own-code.ts";
import { cleanText, messageOf, truncate } from "../../supabase/functions/_shared/domain/text.ts";
import { say } from "../eval/terminal.ts";
import { type LocalFiles, localRow } from "../file/attachments.ts";
import type { Target } from "../file/contenders.ts";
import type { FileEvaluator } from "../file/evaluators.ts";
import type { Secrets } from "../file/secrets.ts";
import { calleeOf, languageOf, scoreWithCode } from "./code-assertions.ts";
import { type CodeHome, type Language, launchOf, parseReference, REFERENCE_HINT } from "./languages.ts";
import { ProcessPool } from "./process-pool.ts";
import { readCodeScore, readTargetAnswer } from "./returned.ts";
import { callUrl } from "./url-target.ts";

type Call = (argument: object) => Promise<{ value?: unknown; latencyMs: number }>;
type Score = (
  result: ScoredOutput,
  row: RowValues,
  input: RowValues,
  expected: string | null,
) => Promise<Finding>;

const LONGEST_REASON = 1000;

/** The targets and evaluators of one evaluation file, loaded and ready to be called. */
export class OwnCode {
  readonly #pools: ProcessPool[] = [];
  readonly #targets = new Map<string, Call>();
  /** The labels of the targets that are URLs. */
  readonly #urls = new Set<string>();
  readonly #evaluators = new Map<string, Score>();

  constructor(
    private readonly seconds: number,
    private readonly secrets: Secrets,
  ) {}

  get isEmpty(): boolean {
    return this.#targets.size + this.#evaluators.size === 0;
  }

  /** Throws at the first that cannot be loaded, so that nothing is paid for in vain. */
  async load(targets: Target[], evaluators: FileEvaluator[], home: CodeHome): Promise<void> {
    const loading = await Promise.allSettled([
      ...targets.map((target) =>
        this.#explained(
          target.place,
          target.label,
          async () => void this.#targets.set(target.label, await this.#target(target)),
        ),
      ),
      ...evaluators
        .filter(({ kpi }) => kpi.type === "code")
        .map((evaluator) =>
          this.#explained(
            evaluator.place,
            evaluator.kpi.name,
            async () => void this.#evaluators.set(evaluator.kpi.name, await this.#evaluator(evaluator, home)),
          ),
        ),
    ]);
    const failure = loading.find((result) => result.status === "rejected");
    if (failure) throw failure.reason;
  }

  /** Never throws: a job that cannot be done is an error with a reason. */
  async perform(job: CodeJob, session: Session, files: LocalFiles): Promise<CodeOutcome> {
    const storable = (text: string): string => cleanText(this.secrets.hide(text));
    const { id, result } = job;
    const label = session.prompts.find((prompt) => prompt.id === job.prompt_id)?.label ?? "";
    try {
      const row = await localRow(job.variable_values, files, !result && this.#urls.has(label));
      const input = Object.fromEntries(
        targetColumns(Object.keys(row), session.kpis).map((name) => [name, row[name] ?? ""]),
      );
      const kpi = session.kpis.find((one) => one.id === job.kpi_id);
      const score = kpi && this.#evaluators.get(kpi.name);
      if (score && result) {
        const expected = kpi.expected_column ? (valueOf(row, kpi.expected_column) ?? "") : null;
        const finding = await score(
          { ...result, output: splitThinking(result.output).answer },
          row,
          input,
          expected,
        );
        return { id, score: finding.score, reason: truncate(storable(finding.reason), LONGEST_REASON) };
      }
      const call = !result && this.#targets.get(label);
      if (!call) throw new Error("The evaluation file has no such code.");
      const { value, latencyMs } = await call(input);
      const { output, context, cost } = readTargetAnswer(value);
      return {
        id,
        output: storable(output),
        context: context && storable(context),
        cost,
        latency_ms: Math.round(latencyMs),
      };
    } catch (error) {
      return { id, error: truncate(storable(messageOf(error)), LONGEST_REASON) || "It failed." };
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.close()));
  }

  async #explained(place: string, label: string, load: () => Promise<void>): Promise<void> {
    await load().catch((cause: unknown) => {
      throw new Error(`${place}: ${label} cannot be loaded. ${this.secrets.hide(messageOf(cause))}`, {
        cause,
      });
    });
  }

  #pool(label: string, language: Language, home: CodeHome, env: Record<string, string> = {}): ProcessPool {
    const log = (line: string): void => say(`[${label}] ${this.secrets.hide(line)}`);
    const pool = new ProcessPool({ ...launchOf(language, home, env), log }, this.seconds);
    this.#pools.push(pool);
    return pool;
  }

  async #function(
    label: string,
    reference: string,
    home: CodeHome,
    env?: Record<string, string>,
  ): Promise<Call> {
    const parsed = parseReference(reference);
    if (!parsed) throw new Error(REFERENCE_HINT);
    const callee = { file: resolve(home.folder, parsed.path), name: parsed.name ?? "default" };
    const pool = this.#pool(label, parsed.language, home, env);
    await pool.load(callee);
    return async (argument) => {
      const answer = await pool.call(callee, [argument]);
      if ("thrown" in answer) throw new Error(answer.thrown);
      return answer;
    };
  }

  async #target({ label, name, endpoint, home, env }: Target): Promise<Call> {
    if (!endpoint) return this.#function(label, name, home, env);
    this.#urls.add(label);
    return async (input) => {
      const startedAt = performance.now();
      return {
        value: await callUrl(endpoint, input, this.seconds),
        latencyMs: performance.now() - startedAt,
      };
    };
  }

  async #evaluator({ kpi, assertions }: FileEvaluator, home: CodeHome): Promise<Score> {
    if (!assertions) {
      const call = await this.#function(kpi.name, String(kpi.options.function), home);
      return async ({ output, context, steps }, row, input, expected) =>
        readCodeScore((await call({ input, output, expected, row, context, ...(steps && { steps }) })).value);
    }
    const pools = {
      javascript: this.#pool(kpi.name, "javascript", home),
      python: this.#pool(kpi.name, "python", home),
    };
    for (const assertion of assertions.code)
      await pools[languageOf(assertion)].load(calleeOf(assertion, home.folder));
    return (result, _row, input, expected) => {
      // Rows come back from the server, where a colleague could have added one.
      if (!assertions.cells.has(expected ?? ""))
        throw new Error("This row's assertions are not in the dataset on this machine, so they are not run.");
      return scoreWithCode(expected ?? "", result, input, { pools, folder: home.folder });
    };
  }
}
