import type { ModelRules } from "./model.ts";
import { DEFAULT_PARAMETERS, type PromptParameters, type ReasoningEffort } from "../prompts/prompt.ts";

export type ParameterName = Exclude<keyof PromptParameters, "maxSteps">;

/** The parameters that reach the model. One that is at its neutral value, or that the model rejects, is absent. */
export interface AcceptedParameters {
  maxTokens: number;
  temperature?: number;
  topP?: number;
  frequencyPenalty?: number;
  presencePenalty?: number;
  stopSequences?: string[];
  seed?: number;
  reasoningEffort?: ReasoningEffort;
}

export const PARAMETER_LABELS: Record<ParameterName, string> = {
  temperature: "temperature",
  maxTokens: "max tokens",
  topP: "top_p",
  frequencyPenalty: "frequency penalty",
  presencePenalty: "presence penalty",
  stopSequences: "stop sequences",
  seed: "seed",
  reasoningEffort: "reasoning effort",
};

/** Explicit wherever that is safe: left out, a reasoning model would think at "medium" and spend the token budget on it. */
export function effortFor(parameters: PromptParameters, rules: ModelRules): ReasoningEffort | undefined {
  const chosen = rules.reasoning_efforts.find((effort) => effort === parameters.reasoningEffort);
  return chosen ?? (rules.effort_is_optional ? undefined : rules.reasoning_efforts[0]);
}

export function isAccepted(
  acceptance: ModelRules["takes_sampling"],
  effort: ReasoningEffort | undefined,
): boolean {
  return acceptance === "always" || (acceptance === "without_reasoning" && (effort ?? "none") === "none");
}

function chosenParameters(parameters: PromptParameters): AcceptedParameters {
  const {
    temperature,
    maxTokens,
    topP,
    frequencyPenalty,
    presencePenalty,
    stopSequences,
    seed,
    reasoningEffort,
  } = parameters;
  return {
    maxTokens,
    temperature,
    ...(topP !== DEFAULT_PARAMETERS.topP && { topP }),
    ...(frequencyPenalty !== 0 && { frequencyPenalty }),
    ...(presencePenalty !== 0 && { presencePenalty }),
    ...(stopSequences.length > 0 && { stopSequences }),
    ...(typeof seed === "number" && { seed }),
    ...(reasoningEffort && { reasoningEffort }),
  };
}

/** What is sent, and which of the user's choices are left out or changed. */
export function acceptParameters(
  parameters: PromptParameters,
  rules: ModelRules,
): { accepted: AcceptedParameters; dropped: ParameterName[] } {
  const effort = effortFor(parameters, rules);
  const sampling = isAccepted(rules.takes_sampling, effort);
  const maxTokens = Math.min(parameters.maxTokens, rules.max_output_tokens ?? Infinity);
  const temperature = Math.min(parameters.temperature, rules.max_temperature ?? Infinity);
  const stopSequences = parameters.stopSequences.filter(
    (stop) => rules.takes_blank_stops !== false || stop.trim(),
  );
  const takes: Record<ParameterName, boolean> = {
    temperature: sampling && temperature === parameters.temperature,
    maxTokens: maxTokens === parameters.maxTokens,
    topP: sampling && rules.takes_top_p !== false,
    frequencyPenalty: rules.takes_penalties,
    presencePenalty: rules.takes_penalties,
    stopSequences: rules.takes_stop && stopSequences.length === parameters.stopSequences.length,
    seed: rules.takes_seed,
    reasoningEffort: effort === parameters.reasoningEffort,
  };
  const chosen = chosenParameters(parameters);
  const names = Object.keys(chosen) as ParameterName[];
  const kept = Object.fromEntries(names.filter((name) => takes[name]).map((name) => [name, chosen[name]]));
  return {
    accepted: {
      ...kept,
      maxTokens,
      ...(sampling && { temperature }),
      ...(rules.takes_stop && stopSequences.length > 0 && { stopSequences }),
      ...(effort && { reasoningEffort: effort }),
    },
    dropped: names.filter((name) => !takes[name]),
  };
}
