import { Rejection } from "./rejection.ts";
import type { ChatBody } from "./request-shape.ts";

// Kept apart from the product's catalogue and parameter rules on purpose: a mistake there must fail here.

interface Model {
  /** Empty for a model that does not reason. */
  efforts: string[];
  shutdownDate: string | null;
}

const ALWAYS_REASONS = ["low", "medium", "high", "xhigh"];
const MAY_REASON = ["none", ...ALWAYS_REASONS];

function family(ids: string[], efforts: string[], shutdownDate: string | null = null): [string, Model][] {
  return ids.map((id) => [id, { efforts, shutdownDate }]);
}

/** What was on offer in December 2026. Retired ids (gpt-4.1-nano, gpt-5, the o-series) are as absent as unknown ones. */
const MODELS = new Map([
  ...family(["gpt-4o", "gpt-4o-mini", "gpt-4.1", "gpt-4.1-mini"], [], "2027-01-14"),
  ...family(["gpt-5.4-nano"], MAY_REASON, "2027-04-01"),
  ...family(["gpt-5.4", "gpt-5.4-mini", "gpt-5.5", "gpt-5.6"], MAY_REASON),
  ...family(["gpt-6-luna", "gpt-6-sol", "gpt-6.1-terra"], MAY_REASON),
  ...family(["gpt-6.1-sol", "gpt-6.2-sol", "gpt-6.2-astra", "gpt-6.3-astra"], ALWAYS_REASONS),
]);

/** Where OpenAI's answer to one of these is not documented, refusing is the reading that is safe to build on. */
const NEVER_ON_REASONING_MODELS = [
  "max_tokens",
  "frequency_penalty",
  "presence_penalty",
  "stop",
  "n",
] as const;

export function listModels(): object[] {
  return [...MODELS].map(([id, { shutdownDate }]) => ({
    id,
    object: "model",
    created: 1_750_000_000,
    owned_by: "system",
    shutdown_date: shutdownDate,
  }));
}

function findModel(id: string): Model {
  const model = MODELS.get(id);
  if (model) return model;
  throw new Rejection(
    `The model \`${id}\` does not exist or you do not have access to it.`,
    null,
    "model_not_found",
    404,
  );
}

/** The effort that a request really runs at. */
export function effortOf(body: ChatBody): string {
  return findModel(body.model).efforts.length === 0 ? "none" : (body.reasoning_effort ?? "medium");
}

function refuseIfSent(body: ChatBody, param: keyof ChatBody): void {
  if (body[param] == null) return;
  const message = `Unsupported parameter: '${param}' is not supported with this model.`;
  throw new Rejection(message, param, "unsupported_parameter");
}

export function checkModelParameters(body: ChatBody): void {
  const { efforts } = findModel(body.model);
  if (efforts.length === 0) {
    refuseIfSent(body, "reasoning_effort");
    return;
  }

  const effort = effortOf(body);
  if (!efforts.includes(effort)) {
    const message = `Unsupported value: 'reasoning_effort' does not support '${effort}' with this model. Supported values are: ${efforts.join(", ")}.`;
    throw new Rejection(message, "reasoning_effort", "unsupported_value");
  }
  for (const param of NEVER_ON_REASONING_MODELS) refuseIfSent(body, param);
  if (effort === "none") return;

  if (body.temperature != null) {
    const message = `Unsupported value: 'temperature' does not support ${body.temperature} with this model.`;
    throw new Rejection(message, "temperature", "unsupported_value");
  }
  refuseIfSent(body, "top_p");
  if (body.tools ?? body.functions) {
    const message = `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions.`;
    throw new Rejection(message, "reasoning_effort");
  }
}
