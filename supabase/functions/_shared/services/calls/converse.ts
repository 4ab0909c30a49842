import Big from "big.js";
import { fillPrompt } from "../../domain/conversations/fill-prompt.ts";
import type { Spoken } from "../../domain/conversations/sent-message.ts";
import { afterReply, isConversation, isLastCall, transcriptOf } from "../../domain/conversations/steps.ts";
import type { FixedPrompt, RowValues } from "../../domain/prompts/prompt.ts";
import { STOPPED } from "../../llm/reply.ts";
import type { Question } from "../../llm/request.ts";
import { addUsage } from "../../llm/usage.ts";
import { TooManyRequests } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import { StreamStopped } from "../../stream-stopped.ts";
import { emptyReplyProblem, generationQuestion } from "./generate.ts";
import {
  type Answer,
  answerOf,
  ProviderFailure,
  type ReservedAttempt,
  type SingleCall,
  settleCall,
} from "./single-call.ts";

type OnText = SingleCall["onText"];

export interface Talk {
  prompt: FixedPrompt;
  values: RowValues;
  /** Reserves and makes one call. `step` counts from 0. */
  call: (question: Question, step: number, onText: OnText) => Promise<ReservedAttempt>;
  onText?: OnText;
  /** Told the sums so far, each time that an earlier call has been settled. */
  onStep?: (earlier: Answer) => void;
}

/** The last call, which is still to be settled, and the sums of those before it. */
export interface Ending {
  attempt: ReservedAttempt;
  earlier?: Answer;
  /** Of a conversation. */
  transcript?: Spoken[];
  steps?: Spoken[];
}

function addAnswers(earlier: Answer | undefined, latest: Answer): Answer {
  if (!earlier) return latest;
  return {
    ...latest,
    usage: earlier.usage && latest.usage && addUsage(earlier.usage, latest.usage),
    cost:
      earlier.cost === null || latest.cost === null ? null : Big(earlier.cost).plus(latest.cost).toNumber(),
    latencyMs: earlier.latencyMs + latest.latencyMs,
  };
}

/** Once a step is paid for, no failure may invite the client to try again, which would pay for it twice. */
function fail(error: unknown, earlier: Answer | undefined): never {
  if (earlier && error instanceof TooManyRequests)
    throw new ProviderFailure("rate_limit", error.message, true);
  if (earlier && error instanceof ProviderFailure) throw new ProviderFailure(error.kind, error.message, true);
  throw error;
}

/** Tells whether the stream's reader still wants more. */
function passOn(text: string, onText: OnText): boolean {
  try {
    onText?.(text);
    return true;
  } catch (error) {
    if (error instanceof StreamStopped) return false;
    throw error;
  }
}

/** Plays a prompt to its end, with each call metered apart. Only the last reply is streamed. */
export async function converse(
  runtime: Runtime,
  { prompt, values, call, onText, onStep }: Talk,
): Promise<Ending> {
  if (!isConversation(prompt)) return { attempt: await call(generationQuestion(prompt, values), 0, onText) };
  let steps: Spoken[] = [];
  let earlier: Answer | undefined;
  for (let step = 0; ; step++) {
    const question = generationQuestion(prompt, values, steps);
    const isStreamed = isLastCall(prompt, fillPrompt(prompt, values), steps);
    const attempt = await call(question, step, isStreamed ? onText : undefined).catch((error: unknown) =>
      fail(error, earlier),
    );
    if (!attempt.ok) return { attempt, earlier };
    const { reply } = attempt;
    const move = afterReply(prompt, values, steps, reply);
    const ended = emptyReplyProblem(reply) ? reply.stopReason : move.stopReason;
    const stopReason = ended ?? (passOn("", onText) ? undefined : STOPPED);
    if (stopReason !== undefined) {
      if (!isStreamed && reply.toolCalls.length === 0) passOn(reply.text, onText);
      const transcript = transcriptOf(prompt, values, move.steps);
      return {
        attempt: { ...attempt, reply: { ...reply, stopReason } },
        earlier,
        transcript,
        steps: move.steps,
      };
    }
    earlier = addAnswers(earlier, answerOf(attempt, await settleCall(runtime, attempt.charge)));
    steps = move.steps;
    onStep?.(earlier);
  }
}

/** The whole answer once the last call has been settled at this cost, or its failure thrown as a Refusal. */
export function answerOfTalk({ attempt, earlier, transcript, steps }: Ending, cost: number | null): Answer {
  try {
    return { ...addAnswers(earlier, answerOf(attempt, cost)), transcript, steps };
  } catch (error) {
    return fail(error, earlier);
  }
}
