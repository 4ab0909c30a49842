import type { UnpricedModel } from "../models/model.ts";
import { acceptParameters, PARAMETER_LABELS } from "../models/parameters.ts";
import type { Prompt, PromptParameters } from "../prompts/prompt.ts";

/** A prompt on one model with one set of parameters. */
export interface GridConfig {
  /** The prompt's position. */
  prompt: number;
  label: string;
  provider: string;
  model: string;
  parameters: PromptParameters;
  /** As it is sent: null when the model takes none. */
  temperature: number | null;
}

export interface GridPrompt extends Prompt {
  label: string;
  models: UnpricedModel[];
}

function labelOf(config: GridConfig, siblings: GridConfig[]): string {
  const twin = siblings.some(({ model, provider }) => model === config.model && provider !== config.provider);
  const sameModel = siblings.filter(
    ({ model, provider }) => model === config.model && provider === config.provider,
  );
  return [
    config.label,
    ...(sameModel.length < siblings.length
      ? [twin ? `${config.provider}/${config.model}` : config.model]
      : []),
    ...(sameModel.length > 1 ? [`t=${String(config.temperature)}`] : []),
  ].join(" · ");
}

/**
 * Every prompt on each of its models at each temperature. Temperatures that a model would not tell apart
 * become one configuration, since comparing two identical requests would show only noise.
 */
export function expandGrid(
  prompts: GridPrompt[],
  temperatures: number[],
): { configs: GridConfig[]; warnings: string[] } {
  const warnings = new Set<string>();
  const firstLabels = new Map<string, string>();
  const configs = prompts.flatMap(({ label, models, parameters: own, ...content }, prompt) => {
    const distinct = new Map<string, GridConfig>();
    for (const { provider, id: model, rules, shutdown_date } of models) {
      if (shutdown_date) warnings.add(`${model} has the shutdown date ${shutdown_date}.`);
      for (const asked of new Set(temperatures.length > 0 ? temperatures : [own.temperature])) {
        const parameters = { ...own, temperature: asked };
        const { accepted, dropped } = acceptParameters(parameters, rules);
        const names = dropped.map((name) => PARAMETER_LABELS[name]).join(", ");
        if (names) warnings.add(`${model} does not take these as they are set: ${names}.`);

        const { messages, tools, response_format, response_schema } = content;
        const request = JSON.stringify([
          provider,
          model,
          Object.entries(accepted).sort(),
          messages,
          tools,
          response_format,
          response_schema,
          own.maxSteps,
        ]);
        const earlier = distinct.get(request);
        if (!earlier) {
          distinct.set(request, {
            prompt,
            label,
            provider,
            model,
            parameters,
            temperature: accepted.temperature ?? null,
          });
        } else if (earlier.parameters.temperature !== asked) {
          warnings.add(`${model} would get the same request at different temperatures, so it is run once.`);
        }
        const first = firstLabels.get(request) ?? label;
        firstLabels.set(request, first);
        if (first !== label)
          warnings.add(
            `Prompts ${first} and ${label} send ${model} the same request, so any gap between them is noise.`,
          );
      }
    }
    const siblings = [...distinct.values()];
    return siblings.map((config) => ({ ...config, label: labelOf(config, siblings) }));
  });
  return { configs, warnings: [...warnings] };
}
