import { z } from "zod";
import { unwrap } from "../../db/unwrap.ts";
import { callsIn } from "../../domain/conversations/steps.ts";
import { runCheck } from "../../domain/evaluators/checks/run-check.ts";
import { fillEvaluator } from "../../domain/evaluators/evaluator-template.ts";
import { readVerdict } from "../../domain/evaluators/judge-reply.ts";
import type { FixedPrompt, RowValues } from "../../domain/prompts/prompt.ts";
import { cleanText, messageOf, truncate } from "../../domain/text.ts";
import type { Charge } from "../../llm/call-model.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import { judgeQuestion, judgeSchema, readJudgeReply, runEvaluatorSchema } from "../calls/judge.ts";
import { checkQuestion } from "../calls/prepare-call.ts";
import {
  type Answer,
  attemptReserved,
  leaseSeconds,
  questionBound,
  reservationSchema,
  whenBudgetAllows,
} from "../calls/single-call.ts";
import type { Spender } from "../calls/spender.ts";
import { callLedger } from "./call-ledger.ts";

export interface LiveCall {
  id: string;
  savedId: string;
  spender: Spender;
  prompt: FixedPrompt;
  values: RowValues;
  answer: Answer;
  kpis: unknown;
}

const AT_ONCE = 8;
const MOST_WAITING = 200;
const kpisSchema = z.array(runEvaluatorSchema.loose());
type MonitorKpi = z.infer<typeof kpisSchema>[number];

interface Scored {
  score: number;
  reason: string;
}

async function judge(runtime: Runtime, call: LiveCall, kpi: MonitorKpi, charges: Charge[]): Promise<Scored> {
  const { prompt, values, answer, spender } = call;
  const question = judgeQuestion(judgeSchema.parse(kpi), {
    prompt,
    values,
    output: answer.text,
    steps: answer.steps,
    context: null,
    earlierProblem: null,
  });
  const checked = await checkQuestion(runtime, spender.workspaceId, question);
  const wanted = {
    p_saved: call.savedId,
    p_task: spender.taskId,
    p_provider: kpi.provider ?? "",
    p_model: kpi.model ?? "",
    p_input_bound: questionBound(checked, kpi.model ?? ""),
    p_output_bound: question.parameters.maxTokens,
    // It is settled with the call's other judges.
    p_seconds: 2 * leaseSeconds(runtime),
  };
  const reserved = await whenBudgetAllows(async () =>
    unwrap(await runtime.service.rpc("reserve_monitor_call", wanted)),
  );
  const reservation = reservationSchema.parse(reserved);
  // It goes with the others even if no call is made, since that gives it back to the day's cap.
  const charge: Charge = { lease_id: reservation.lease_id };
  charges.push(charge);
  const attempt = await attemptReserved(runtime, reservation, checked);
  Object.assign(charge, attempt.charge);
  const verdict = attempt.ok
    ? readJudgeReply(attempt.reply, readVerdict)
    : { ok: false as const, problem: attempt.failure.message };
  if (!verdict.ok) throw new Error(verdict.problem);
  return verdict;
}

function check({ prompt, values, answer }: LiveCall, kpi: MonitorKpi): Scored {
  const filled = fillEvaluator(kpi, values);
  const { text: output, cost, latencyMs: latency_ms, stopReason: stop_reason, steps } = answer;
  const sample = {
    output,
    responseSchema: prompt.response_schema,
    call: { cost, latency_ms, stop_reason },
    toolCalls: steps && callsIn(steps),
  };
  const verdict = filled.ok ? runCheck(filled.evaluator, sample) : filled;
  if (!verdict.ok) throw new Error(verdict.problem);
  return verdict;
}

async function score(runtime: Runtime, call: LiveCall): Promise<void> {
  const kpis = kpisSchema.parse(call.kpis);
  const charges: Charge[] = [];
  const settled = await Promise.allSettled(
    kpis.map(async (kpi) => {
      const { score: given, reason } =
        kpi.type === "judge" ? await judge(runtime, call, kpi, charges) : check(call, kpi);
      return { name: kpi.name, score: given, reason: truncate(reason, 2000), weight: kpi.weight };
    }),
  );
  const scores = settled.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
  const failure: unknown = settled.find((one) => one.status === "rejected")?.reason;
  const total = (of: (one: (typeof scores)[number]) => number): number =>
    scores.reduce((sum, one) => sum + of(one), 0);
  // A judge's or a check's own words may quote the call.
  const outcome = failure
    ? {
        problem: truncate(cleanText(messageOf(failure)), 600),
        plain_problem:
          failure instanceof Refusal && [403, 409].includes(failure.status)
            ? failure.message
            : "A KPI gave no score.",
      }
    : { scores, score: total((one) => one.score * one.weight) / total((one) => one.weight) };
  await callLedger(runtime).storeScores({ id: call.id, saved_prompt_id: call.savedId, charges, ...outcome });
}

const waiting: Array<() => void> = [];
let running = 0;

/** Scores a sampled call once it has been answered. In a flood the sample gets thinner, and callers lose nothing. */
export async function scoreCall(runtime: Runtime, call: LiveCall): Promise<void> {
  if (waiting.length >= MOST_WAITING) return;
  if (running >= AT_ONCE) await new Promise<void>((turn) => waiting.push(turn));
  else running++;
  try {
    await score(runtime, call);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}
