import { z } from "zod";
import type { UnpricedModel } from "../../domain/models/model.ts";
import type { Spoken } from "../../domain/conversations/sent-message.ts";
import { cleanText, truncate } from "../../domain/text.ts";
import type { Reply } from "../../llm/reply.ts";
import { Refusal, TooManyRequests } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { judgeParameters } from "../calls/judge.ts";
import { type Answer, ProviderFailure, type SingleCall, singleCall } from "../calls/single-call.ts";
import type { Spender } from "../calls/spender.ts";

/** Who asks and pays, and which model answers. */
export interface Assistant {
  runtime: Runtime;
  spender: Spender;
  model: UnpricedModel;
  /** For all its calls together. */
  deadline: number;
}

/** Thrown by a helper's `read`. Its message is shown to the model for the repair, and then to the user. */
export class BrokenRule extends Error {}

export interface Request<Shape, Result> {
  /** Names the reply's schema. */
  name: string;
  briefing: string;
  material: string;
  shape: z.ZodType<Shape>;
  /** Checks the rules that a schema cannot state. On the last attempt it may settle for less. */
  read: (reply: Shape, isLastAttempt: boolean) => Result;
  temperature: number;
  /** Room for the answer, on top of what the model needs for thinking. */
  answerTokens: number;
}

const RETRY_DELAYS_MS = [300, 1200];
const LONGEST_WAIT_SECONDS = 5;
const CODE_FENCE = /^\s*```(?:json)?|```\s*$/g;
const CUT_OFF = "It was cut off by the token limit, so it must be shorter.";

export function createAssistant(runtime: Runtime, catalogue: Catalogue): Assistant {
  const deadline = Date.now() + runtime.settings.ASSAY_ASSISTANT_SECONDS * 1000;
  return { runtime, spender: catalogue.spender, model: catalogue.choose(undefined, undefined), deadline };
}

function retryDelayMs(error: unknown, usualMs: number): number | undefined {
  if (error instanceof TooManyRequests && error.retryAfterSeconds <= LONGEST_WAIT_SECONDS)
    return Math.max(usualMs, error.retryAfterSeconds * 1000);
  return error instanceof ProviderFailure && error.kind === "transient" ? usualMs : undefined;
}

export async function callPatiently(runtime: Runtime, call: SingleCall): Promise<Answer> {
  for (const usualMs of RETRY_DELAYS_MS) {
    try {
      return await singleCall(runtime, call);
    } catch (error) {
      const delayMs = retryDelayMs(error, usualMs);
      if (delayMs === undefined) throw error;
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    }
  }
  return singleCall(runtime, call);
}

function parseJson(text: string): unknown {
  try {
    // An escape inside the JSON can still spell a character that Postgres refuses.
    return JSON.parse(text.replace(CODE_FENCE, ""), (_key, value: unknown) =>
      typeof value === "string" ? cleanText(value) : value,
    );
  } catch {
    throw new BrokenRule("It is not a JSON object.");
  }
}

function readShape<Shape>({ text, stopReason }: Reply, shape: z.ZodType<Shape>): Shape {
  if (stopReason === "refusal") throw new Refusal(502, `The model refused: ${truncate(text, 300)}`);
  if (stopReason === "length") throw new BrokenRule(CUT_OFF);
  const parsed = shape.safeParse(parseJson(text));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new BrokenRule(`It has the wrong shape (${truncate(faults.join("; "), 400)}).`);
}

function repairMessages({ text }: Reply, problem: string): Spoken[] {
  // Half an answer would only invite the model to carry on with it.
  const earlier: Spoken[] = problem === CUT_OFF || !text ? [] : [{ role: "assistant", content: text }];
  const content = `Your answer could not be used. ${problem} Send the whole JSON object again, corrected.`;
  return [...earlier, { role: "user", content }];
}

/** One helper's question: metered, validated, and asked once more if the answer breaks a rule. */
export async function ask<Shape, Result>(
  { runtime, spender, model, deadline }: Assistant,
  { name, briefing, material, shape, read, temperature, answerTokens }: Request<Shape, Result>,
): Promise<Result> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(shape);
  const usual = judgeParameters(model.rules);
  const parameters = { ...usual, temperature, maxTokens: usual.maxTokens + answerTokens };
  const messages: Spoken[] = [
    { role: "system", content: briefing },
    { role: "user", content: material },
  ];
  for (let isLastAttempt = false; ; isLastAttempt = true) {
    const reply = await callPatiently(runtime, {
      spender,
      deadline,
      purpose: "assistant",
      provider: model.provider,
      model: model.id,
      question: { messages, parameters, tools: [], format: { type: "schema", name, schema } },
    });
    try {
      return read(readShape(reply, shape), isLastAttempt);
    } catch (error) {
      if (!(error instanceof BrokenRule)) throw error;
      if (isLastAttempt)
        throw new Refusal(502, `The model's answer could not be used, even after a repair. ${error.message}`);
      messages.push(...repairMessages(reply, error.message));
    }
  }
}
