import { z } from "zod";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { withoutFileData } from "../../domain/attachments/source.ts";
import { byteSize } from "../../domain/models/input-size.ts";
import { promptVariables, requiredColumns, type RowValues } from "../../domain/prompts/prompt.ts";
import {
  type StoredPrompt,
  storedPromptSchema,
  type VersionedAnswer,
} from "../../contract/serving/saved-prompt.ts";
import { valueOf } from "../../domain/prompts/template.ts";
import { inputColumns } from "../../domain/prompts/variable-columns.ts";
import { describeIssues } from "../../http/errors.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import { keptValues } from "../attachments/kept-values.ts";
import { answerOfTalk, converse, type Ending, type Talk } from "../calls/converse.ts";
import { type CheckedQuestion, checkQuestion } from "../calls/prepare-call.ts";
import type { Spender } from "../calls/spender.ts";
import { generationQuestion, requireValues } from "../calls/generate.ts";
import { toPromptAnswer } from "../calls/prompt-answer.ts";
import {
  callReserved,
  leaseSeconds,
  questionBound,
  reserveAndCall,
  toTheEnd,
  REQUEST_OVERHEAD,
  type Reservation,
  reservationSchema,
  settleCall,
  whenBudgetAllows,
} from "../calls/single-call.ts";

export interface PromptCallRequest {
  /** A saved prompt, or a task's deployed variant. */
  kind: "saved" | "task";
  id: string;
  version?: number;
  /** A user who is already identified, or a token for the database to admit. */
  caller: { p_user: string } | { p_hash: string; p_rate: number; p_path: string };
  values: RowValues;
}

interface Begun {
  version: number;
  prompt: StoredPrompt;
  spender: Spender;
  first: CheckedQuestion;
  reservation: Reservation;
}

const begunSchema = z.object({
  user_id: z.string(),
  workspace_id: z.string(),
  task_id: z.string().nullable(),
  version: z.number(),
  prompt: z.unknown(),
  input_bound: z.number(),
  reservation: reservationSchema.nullable(),
});

function readPrompt(stored: unknown, values: RowValues): StoredPrompt {
  const { data: prompt, error } = storedPromptSchema.safeParse(stored);
  if (!prompt) throw new Refusal(400, `The stored prompt is not usable: ${describeIssues(error)}`);
  requireValues(promptVariables(prompt.messages, prompt.tools), Object.keys(values));
  return prompt;
}

/** The prompt is not known until it is reserved for, so the size is a guess; one that proves too low is raised. */
async function begin(runtime: Runtime, request: PromptCallRequest): Promise<Begun> {
  const { kind, id, version, values } = request;
  let { caller } = request;
  let extraBytes = 2 * (byteSize(withoutFileData(JSON.stringify(values))) + REQUEST_OVERHEAD);
  return whenBudgetAllows(async () => {
    const wanted = {
      p_kind: kind,
      p_id: id,
      p_version: version,
      p_extra_bytes: extraBytes,
      p_seconds: leaseSeconds(runtime),
    };
    const begun = begunSchema.parse(
      unwrap(await runtime.service.rpc("begin_prompt_call", { ...wanted, ...caller })),
    );
    // Asking again is the same request, and must not count against the token's rate.
    caller = { p_user: begun.user_id };
    const { reservation } = begun;
    let ready: Begun | null = null;
    try {
      const prompt = readPrompt(begun.prompt, values);
      const first = await checkQuestion(runtime, begun.workspace_id, generationQuestion(prompt, values));
      const lacking = questionBound(first, prompt.model) - begun.input_bound;
      const spender = {
        userId: begun.user_id,
        workspaceId: begun.workspace_id,
        taskId: begun.task_id ?? undefined,
      };
      extraBytes += Math.max(0, lacking);
      if (reservation && lacking <= 0)
        ready = { prompt, first, spender, version: begun.version, reservation };
      return ready;
    } finally {
      if (reservation && !ready) await settleCall(runtime, { lease_id: reservation.lease_id });
    }
  });
}

function recordOf(
  { kind, id, values }: PromptCallRequest,
  { prompt, version, first }: Begun,
  { attempt, earlier }: Ending,
): object {
  if (kind !== "saved") return {};
  // Only what the prompt uses: a caller may send a whole object of its own.
  const used = inputColumns(requiredColumns(prompt.messages, prompt.tools), Object.keys(values)).map(
    ({ name }) => [name, valueOf(values, name) ?? ""],
  );
  const outcome = attempt.ok
    ? {
        output: attempt.reply.text,
        thinking: attempt.reply.thinking || null,
        stop_reason: attempt.reply.stopReason,
        latency_ms: attempt.latencyMs + (earlier?.latencyMs ?? 0),
      }
    : { error: attempt.failure.message, stop_reason: attempt.failure.stopReason };
  return {
    ...outcome,
    saved_prompt_id: id,
    version,
    ...keptValues(Object.fromEntries(used) as RowValues, first),
    cost: earlier?.cost,
    simulated: attempt.simulated,
  };
}

async function meteredCall(
  runtime: Runtime,
  request: PromptCallRequest,
  onText?: (text: string) => void,
): Promise<VersionedAnswer> {
  const begun = await begin(runtime, request);
  const { prompt, spender } = begun;
  const { provider, model } = prompt;
  const call: Talk["call"] = (question, step, listener) =>
    step === 0
      ? callReserved(runtime, begun.reservation, begun.first, listener)
      : reserveAndCall(runtime, { spender, purpose: "api", provider, model, question, onText: listener });
  const ending = await converse(runtime, { prompt, values: request.values, call, onText });
  const ended = { p_charge: asJson(ending.attempt.charge), p_call: asJson(recordOf(request, begun, ending)) };
  const cost = unwrap(await runtime.service.rpc("end_prompt_call", ended));
  return { ...toPromptAnswer(answerOfTalk(ending, cost), prompt), version: begun.version };
}

/** Calls a saved or deployed prompt in two database requests. It is charged even if whoever asked has gone. */
export function callPrompt(
  runtime: Runtime,
  request: PromptCallRequest,
  onText?: (text: string) => void,
): Promise<VersionedAnswer> {
  return toTheEnd(runtime, meteredCall(runtime, request, onText));
}
