import { z } from "zod";
import type { Tables } from "../../domain/database.types.ts";
import { limitCodeOf } from "../../domain/runs/pause.ts";

/** In the order shown. The wizard migration says which step waits for which. */
export const WIZARD_STEPS = [
  "name",
  "prompt",
  "task",
  "variables",
  "alternative",
  "schema",
  "goals",
  "samples",
  "session",
  "evaluation",
] as const;
export const PROMPT_REQUIRED = "Please enter a prompt.";

/** The progress once this many steps have ended. The evaluation's calls fill the last stretch. */
const PERCENTS = [3, 8, 13, 18, 23, 28, 33, 43, 48, 55] as const;
const EVALUATED_PERCENT = 97;
/** What is assumed before any pace is known, and the share of the work that this assumption counts for. */
const USUAL = { seconds: 75, weight: 0.25 };

export const newWizardSchema = z.object({
  /** A description of the task, or a ready prompt. */
  prompt: z
    .string(PROMPT_REQUIRED)
    .trim()
    .min(1, PROMPT_REQUIRED)
    .max(50_000, "A prompt takes up to 50,000 characters."),
});

const stepSchema = z.object({
  step: z.enum(WIZARD_STEPS),
  status: z.enum(["waiting", "running", "done", "skipped", "failed"]),
  error: z.string().nullable(),
  error_code: z.string().nullable(),
});

export const wizardSchema = z.object({
  id: z.guid(),
  prompt: z.string(),
  status: z.enum(["running", "failed", "completed"]),
  /** Percent. */
  progress: z.number(),
  seconds_left: z.number(),
  task_id: z.guid().nullable(),
  session_id: z.guid().nullable(),
  /** How many samples the session has. */
  samples: z.number(),
  steps: z.array(stepSchema),
});

export type Wizard = z.infer<typeof wizardSchema>;
export type WizardStep = z.infer<typeof stepSchema>;
export type StepName = WizardStep["step"];

export const STORED_WIZARD =
  "*, wizard_steps(step, status, error, error_code), runs(status, finished, pause_code, pause_reason, row_count, finished_calls, total_calls, updated_at)";

type RunColumn =
  | "status"
  | "finished"
  | "pause_code"
  | "pause_reason"
  | "row_count"
  | `${"finished" | "total"}_calls`;
export type StoredWizard = Tables<"wizards"> & {
  wizard_steps: Array<Pick<Tables<"wizard_steps">, keyof WizardStep>>;
  runs: Pick<Tables<"runs">, RunColumn | "updated_at"> | null;
};

/** The worker only starts the evaluation. From then on, the run says how it stands. */
function evaluationStep(run: StoredWizard["runs"]): WizardStep {
  const step = { step: "evaluation", error: null, error_code: null } as const;
  if (!run) return { ...step, status: "failed", error: "The session was deleted." };
  if (run.status === "in_progress") return { ...step, status: "running" };
  if (run.finished) return { ...step, status: "done" };
  return {
    ...step,
    status: "failed",
    error: run.pause_reason ?? "The session was stopped.",
    error_code: limitCodeOf(run.pause_code) ?? null,
  };
}

function readSteps({ wizard_steps, runs }: StoredWizard): WizardStep[] {
  return wizard_steps
    .map((row) => stepSchema.parse({ ...row, status: row.status === "ready" ? "running" : row.status }))
    .map((step) => (step.step === "evaluation" && step.status === "done" ? evaluationStep(runs) : step))
    .sort((a, b) => WIZARD_STEPS.indexOf(a.step) - WIZARD_STEPS.indexOf(b.step));
}

function progressOf(steps: WizardStep[], run: StoredWizard["runs"]): number {
  const ended = steps.filter(({ status }) => status === "done" || status === "skipped").length;
  const reached = PERCENTS[ended];
  if (reached === undefined) return 100;
  const evaluated = run?.total_calls ? run.finished_calls / run.total_calls : 0;
  return Math.floor(reached + (EVALUATED_PERCENT - reached) * evaluated);
}

// oxlint-disable-next-line no-restricted-globals -- Parsing reads no clock.
const timeOf = (timestamp: string): number => Date.parse(timestamp);

/** At the pace so far, by the server's clock. */
function secondsLeft({ started_at, updated_at, runs }: StoredWizard, progress: number): number {
  const latest = Math.max(timeOf(updated_at), timeOf(runs?.updated_at ?? updated_at));
  const elapsed = (latest - timeOf(started_at)) / 1000;
  const share = (progress - PERCENTS[0]) / (100 - PERCENTS[0]);
  return Math.ceil(((1 - share) * (elapsed + USUAL.seconds * USUAL.weight)) / (share + USUAL.weight));
}

function statusOf(steps: WizardStep[]): Wizard["status"] {
  if (steps.some(({ status }) => status === "running")) return "running";
  return steps.some(({ status }) => status === "failed") ? "failed" : "completed";
}

export function toWizard(stored: StoredWizard): Wizard {
  const { id, prompt, task_id, run_id, runs } = stored;
  const steps = readSteps(stored);
  const progress = progressOf(steps, runs);
  return {
    id,
    prompt,
    status: statusOf(steps),
    progress,
    seconds_left: secondsLeft(stored, progress),
    task_id,
    session_id: run_id,
    samples: runs?.row_count ?? 0,
    steps,
  };
}
