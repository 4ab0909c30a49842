import { z } from "zod";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { fileTokens } from "../../domain/attachments/file-tokens.ts";
import { type Spoken, withoutParts } from "../../domain/conversations/sent-message.ts";
import { stringifyJson } from "../../domain/exact-json.ts";
import { byteSize } from "../../domain/models/input-size.ts";
import { modelRulesSchema } from "../../domain/models/model.ts";
import { type Attempt, callModel, type Charge } from "../../llm/call-model.ts";
import type { Connection } from "../../llm/connection.ts";
import type { Failure } from "../../llm/adapters/shapes.ts";
import { ownConnection } from "../../llm/own-connection.ts";
import type { Reply } from "../../llm/reply.ts";
import type { Question } from "../../llm/request.ts";
import type { Usage } from "../../llm/usage.ts";
import { Refusal, TooManyRequests } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import { type CheckedQuestion, checkQuestion, prepareCall } from "./prepare-call.ts";
import type { Spender } from "./spender.ts";

/** What `reserve_call` gives. */
export const reservationSchema = z.object({
  lease_id: z.string(),
  provider: z.string(),
  model: z.string(),
  rules: modelRulesSchema.nullable(),
  own: z.unknown(),
});
export type Reservation = z.infer<typeof reservationSchema>;

export interface SingleCall {
  spender: Spender;
  /** Names the call in the ledger. */
  purpose: string;
  provider: string;
  model: string;
  question: Question;
  onText?: (text: string) => void;
  /** When the request that it serves must have ended. */
  deadline?: number;
}

export type ReservedAttempt = Attempt & { simulated: boolean };

export interface Answer extends Reply {
  usage: Usage | undefined;
  /** Dollars; null when the price is unknown. */
  cost: number | null;
  latencyMs: number;
  simulated: boolean;
  /** Of a conversation. */
  transcript?: Spoken[];
  /** Its part from the first reply on. */
  steps?: Spoken[];
}

/** Covers what a dialect adds to the question, in tokens. */
export const REQUEST_OVERHEAD = 500;
const WAIT_FOR_BUDGET = { tries: 20, stepMs: 100 };
const SETTLING_SECONDS = 20;

/** How long a single call's lease lasts. Nothing renews it, so it outlasts the call. */
export function leaseSeconds({ settings }: Runtime): number {
  return settings.ASSAY_CALL_TIMEOUT_SECONDS + SETTLING_SECONDS;
}

/** Asks again while `reserve` gives null, which means that only other calls' reservations are in the way. */
export async function whenBudgetAllows<Reserved>(reserve: () => Promise<Reserved | null>): Promise<Reserved> {
  for (let tries = 1; tries <= WAIT_FOR_BUDGET.tries; tries++) {
    const reserved = await reserve();
    if (reserved !== null) return reserved;
    await new Promise((resolve) => setTimeout(resolve, tries * WAIT_FOR_BUDGET.stepMs));
  }
  throw new TooManyRequests(
    "Calls in flight have reserved what is left of the monthly limit. Try again shortly.",
    5,
  );
}

export async function settleCall({ service }: Runtime, charge: Charge): Promise<number | null> {
  return unwrap(await service.rpc("settle_call", { p_charge: asJson(charge) }));
}

/** The provider's failure, with what a caller that may try again needs to know. */
export class ProviderFailure extends Refusal {
  constructor(
    readonly kind: Failure["kind"],
    message: string,
    readonly isBilled: boolean,
  ) {
    super(502, message);
  }
}

function refusalOf({ kind, message, retryAfterMs }: Failure, { usage, lost }: Charge): Refusal {
  if (kind !== "rate_limit") return new ProviderFailure(kind, message, Boolean(usage ?? lost));
  return new TooManyRequests(message, Math.ceil((retryAfterMs ?? 1000) / 1000));
}

/** The answer of a settled attempt, or its failure thrown as a Refusal. */
export function answerOf(attempt: ReservedAttempt, cost: number | null): Answer {
  if (!attempt.ok) throw refusalOf(attempt.failure, attempt.charge);
  const { reply, charge, latencyMs, simulated } = attempt;
  return { ...reply, usage: charge.usage, cost, latencyMs, simulated };
}

/** In tokens. The format counts twice, for a dialect that quotes the schema inside a message. */
export function questionBound({ question, files }: CheckedQuestion, model: string): number {
  const { messages, tools, format } = question;
  const text = stringifyJson([messages.map(withoutParts), tools, format, format]);
  return byteSize(text) + fileTokens(model, files).most + REQUEST_OVERHEAD;
}

async function connectionOf(
  { settings, platform }: Runtime,
  { own, provider }: Reservation,
): Promise<Connection | undefined> {
  return own ? ownConnection(settings, own) : platform.find((connection) => connection.provider === provider);
}

type CallOptions = Pick<SingleCall, "onText" | "deadline">;

function secondsFor({ settings }: Runtime, deadline = Infinity): number {
  const left = Math.floor((deadline - Date.now()) / 1000);
  // A call that times out is charged at its worst case.
  if (left < settings.ASSAY_CALL_TIMEOUT_SECONDS / 4)
    throw new Refusal(502, "The model took too long over this request. Try again, or ask for less at once.");
  return Math.min(settings.ASSAY_CALL_TIMEOUT_SECONDS, left);
}

/** Makes a reserved call, and settles nothing. It throws only before the call is made. */
export async function attemptReserved(
  runtime: Runtime,
  reservation: Reservation,
  checked: CheckedQuestion,
  { onText, deadline }: CallOptions = {},
): Promise<ReservedAttempt> {
  const { lease_id, provider, model, rules } = reservation;
  const connection = await connectionOf(runtime, reservation);
  if (!connection)
    throw new Refusal(400, `${model} cannot be reached: no key is set for the provider "${provider}".`);
  const { inputBound, request } = await prepareCall(runtime, checked, {
    connection,
    model,
    catalogued: rules ?? undefined,
  });
  const lease = { id: lease_id, connection, inputBound, outputBound: checked.question.parameters.maxTokens };
  const attempt = await callModel(lease, await request(), secondsFor(runtime, deadline), onText);
  return { ...attempt, simulated: connection.payer === "simulated" };
}

/** Makes a reserved call. The caller settles the attempt's charge; a call that cannot be made is settled here. */
export async function callReserved(
  runtime: Runtime,
  reservation: Reservation,
  checked: CheckedQuestion,
  options: CallOptions,
): Promise<ReservedAttempt> {
  try {
    return await attemptReserved(runtime, reservation, checked, options);
  } catch (error) {
    await settleCall(runtime, { lease_id: reservation.lease_id });
    throw error;
  }
}

/** Reserves a call and makes it. The caller settles the attempt's charge. */
export async function reserveAndCall(
  runtime: Runtime,
  { spender, purpose, provider, model, question, ...options }: SingleCall,
): Promise<ReservedAttempt> {
  const checked = await checkQuestion(runtime, spender.workspaceId, question);
  const wanted = {
    p_user: spender.userId,
    p_workspace: spender.workspaceId,
    p_task: spender.taskId,
    p_purpose: purpose,
    p_provider: provider,
    p_model: model,
    p_input_bound: questionBound(checked, model),
    p_output_bound: question.parameters.maxTokens,
    p_seconds: leaseSeconds(runtime),
  };
  const reserved = await whenBudgetAllows(async () =>
    unwrap(await runtime.service.rpc("reserve_call", wanted)),
  );
  return callReserved(runtime, reservationSchema.parse(reserved), checked, options);
}

/** Lets work run to its end, and be charged, even if whoever asked has gone. */
export function toTheEnd<Result>(runtime: Runtime, work: Promise<Result>): Promise<Result> {
  runtime.waitUntil(work.catch(() => undefined));
  return work;
}

/** One metered call outside the queue. */
export function singleCall(runtime: Runtime, call: SingleCall): Promise<Answer> {
  const answer = reserveAndCall(runtime, call).then(async (attempt) =>
    answerOf(attempt, await settleCall(runtime, attempt.charge)),
  );
  return toTheEnd(runtime, answer);
}
