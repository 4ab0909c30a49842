import {
  type StoredPrompt,
  storedPromptSchema,
  type VersionedAnswer,
} from "../../contract/serving/saved-prompt.ts";
import { sha256 } from "../../crypto.ts";
import { withoutFileData } from "../../domain/attachments/source.ts";
import { byteSize } from "../../domain/models/input-size.ts";
import { promptVariables, requiredColumns, type RowValues } from "../../domain/prompts/prompt.ts";
import { valueOf } from "../../domain/prompts/template.ts";
import { inputColumns } from "../../domain/prompts/variable-columns.ts";
import { describeIssues } from "../../http/errors.ts";
import { STOPPED } from "../../llm/reply.ts";
import type { Question } from "../../llm/request.ts";
import { logError } from "../../log.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import { keptValues } from "../attachments/kept-values.ts";
import { answerOfTalk, converse, type Ending, type Talk } from "../calls/converse.ts";
import { generationQuestion, requireValues } from "../calls/generate.ts";
import { type CheckedQuestion, checkQuestion } from "../calls/prepare-call.ts";
import { toPromptAnswer } from "../calls/prompt-answer.ts";
import {
  type Answer,
  callReserved,
  questionBound,
  REQUEST_OVERHEAD,
  type Reservation,
  reserveAndCall,
  toTheEnd,
  whenBudgetAllows,
} from "../calls/single-call.ts";
import type { Spender } from "../calls/spender.ts";
import { type Admission, type CallerArguments, callLedger } from "./call-ledger.ts";
import { scoreCall } from "./score-call.ts";

export interface Adapted {
  prompt: StoredPrompt;
  values: RowValues;
  toolChoice?: Question["toolChoice"];
}

export interface PromptCallRequest {
  /** A saved prompt, or a task's deployed variant. */
  kind: "saved" | "task";
  id: string;
  version?: number;
  caller: CallerArguments;
  values: RowValues;
  /** The caller's own user, who keeps one version in an experiment. */
  user?: string | null;
  /** Changes the stored prompt to suit the request. It may not raise max tokens past `maxTokens`. */
  adapt?: (prompt: StoredPrompt, version: number) => Adapted;
  maxTokens?: number;
  /** About what `adapt` adds. */
  addedBytes?: number;
}

interface Begun extends Adapted, Pick<Admission, "version" | "experiment_id" | "monitor"> {
  spender: Spender;
  first: CheckedQuestion;
  reservation: Reservation;
}

/** A call that has been made. `settled` gives its answer with the cost, once the ledger has it. */
export interface Made extends Pick<Begun, "prompt" | "version"> {
  ending: Ending;
  settled: Promise<Answer>;
}

function adapted({ adapt, values }: PromptCallRequest, { prompt: stored, version }: Admission): Adapted {
  const { data: prompt, error } = storedPromptSchema.safeParse(stored);
  if (!prompt) throw new Refusal(400, `The stored prompt is not usable: ${describeIssues(error)}`);
  const asked = adapt?.(prompt, version) ?? { prompt, values };
  requireValues(promptVariables(asked.prompt.messages, asked.prompt.tools), Object.keys(asked.values));
  return asked;
}

/** The prompt is not known until it is reserved for, so the size is a guess; one that proves too low is raised. */
async function begin(runtime: Runtime, request: PromptCallRequest, subject: string): Promise<Begun> {
  const ledger = callLedger(runtime);
  const shared = {
    p_kind: request.kind,
    p_id: request.id,
    p_version: request.version,
    p_output_bound: request.maxTokens,
  };
  let { caller } = request;
  let isAlone = false;
  let extraBytes =
    2 *
    (byteSize(withoutFileData(JSON.stringify(request.values))) +
      (request.addedBytes ?? 0) +
      REQUEST_OVERHEAD);
  return whenBudgetAllows(async () => {
    const admission = await ledger.begin({ shared: { ...shared, ...caller }, subject, extraBytes, isAlone });
    const { reservation, user_id: userId, workspace_id: workspaceId, task_id } = admission;
    // Asking again is the same request, and must not count against the token's rate.
    caller = { p_user: userId };
    isAlone = !reservation;
    let ready: Begun | null = null;
    try {
      const asked = adapted(request, admission);
      const first = await checkQuestion(runtime, workspaceId, {
        ...generationQuestion(asked.prompt, asked.values),
        toolChoice: asked.toolChoice,
      });
      const lacking = questionBound(first, asked.prompt.model) - admission.input_bound;
      if (lacking > 0) extraBytes = 2 * extraBytes + lacking;
      else if (reservation)
        ready = {
          ...admission,
          ...asked,
          first,
          reservation,
          spender: { userId, workspaceId, taskId: task_id ?? undefined },
        };
      return ready;
    } finally {
      if (reservation && !ready) await ledger.end({ lease_id: reservation.lease_id });
    }
  });
}

function outcomeOf({ attempt, earlier }: Ending): object {
  const outcome = attempt.ok
    ? {
        output: attempt.reply.text,
        thinking: attempt.reply.thinking || null,
        stop_reason: attempt.reply.stopReason,
        latency_ms: attempt.latencyMs + (earlier?.latencyMs ?? 0),
      }
    : { error: attempt.failure.message, stop_reason: attempt.failure.stopReason };
  return { ...outcome, cost: earlier?.cost, simulated: attempt.simulated };
}

/** Only what the prompt uses: a caller may send a whole object of its own. */
function inputsOf({ prompt, values, first }: Begun): object {
  const used = inputColumns(requiredColumns(prompt.messages, prompt.tools), Object.keys(values)).map(
    ({ name }) => [name, valueOf(values, name) ?? ""],
  );
  return keptValues(Object.fromEntries(used) as RowValues, first);
}

async function make(
  runtime: Runtime,
  request: PromptCallRequest,
  id: string,
  onText?: Talk["onText"],
): Promise<Made> {
  const subject = request.user ? sha256(`${request.id} ${request.user}`) : id;
  const begun = await begin(runtime, request, subject);
  const { prompt, values, spender, version, experiment_id, monitor } = begun;
  const { provider, model } = prompt;
  const ledger = callLedger(runtime);
  const recordOf = (outcome: object): object | undefined =>
    request.kind === "saved"
      ? {
          id,
          saved_prompt_id: request.id,
          version,
          ...(experiment_id && { experiment_id, subject }),
          ...inputsOf(begun),
          ...outcome,
        }
      : undefined;
  const call: Talk["call"] = (question, step, listener) =>
    step === 0
      ? callReserved(runtime, begun.reservation, begun.first, { onText: listener })
      : reserveAndCall(runtime, { spender, purpose: "api", provider, model, question, onText: listener });
  let paid: Answer | undefined;
  const ending = await converse(runtime, {
    prompt,
    values,
    call,
    onText,
    onStep: (earlier) => (paid = earlier),
  }).catch(async (error: unknown) => {
    // Its earlier steps are in the ledger, so the call must be on record too.
    if (paid && error instanceof Refusal)
      await ledger.end(
        { lease_id: begun.reservation.lease_id },
        recordOf({ error: error.message, cost: paid.cost, simulated: paid.simulated }),
      );
    throw error;
  });

  const recorded = ledger.end(ending.attempt.charge, recordOf(outcomeOf(ending)));
  const settled = recorded.then((cost) => answerOfTalk(ending, cost));
  const isSampled = monitor !== null && Math.random() < monitor.sample_rate;
  const scored = recorded.then(async () => {
    const answer = await settled.catch(() => undefined);
    if (isSampled && answer && answer.stopReason !== STOPPED)
      await scoreCall(runtime, {
        id,
        savedId: request.id,
        spender,
        prompt,
        values,
        answer,
        kpis: monitor.kpis,
      });
  });
  settled.catch(() => undefined);
  runtime.waitUntil(scored.catch((error: unknown) => logError("call_record_failed", error)));
  return { prompt, version, ending, settled };
}

/** Calls a saved or deployed prompt. It is charged even if whoever asked has gone. */
export function makePromptCall(
  runtime: Runtime,
  request: PromptCallRequest,
  id: string,
  onText?: Talk["onText"],
): Promise<Made> {
  return toTheEnd(runtime, make(runtime, request, id, onText));
}

export async function callPrompt(
  runtime: Runtime,
  request: PromptCallRequest,
  onText?: Talk["onText"],
): Promise<VersionedAnswer> {
  const id = crypto.randomUUID();
  const { prompt, version, settled } = await makePromptCall(runtime, request, id, onText);
  return {
    ...toPromptAnswer(await settled, prompt),
    version,
    ...(request.kind === "saved" && { call_id: id }),
  };
}
