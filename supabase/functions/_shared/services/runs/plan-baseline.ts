import type { GridConfig } from "../../domain/runs/grid.ts";
import type { CreateSession } from "../../contract/runs/session.ts";
import { DEFAULT_MARGIN } from "../../domain/stats/sums.ts";
import { Refusal } from "../../refusal.ts";

export interface PlannedBaseline {
  baseline_position: number | null;
  margin: number | null;
}

function listOf(configs: GridConfig[]): string {
  return configs.map(({ label }) => `"${label}"`).join(", ");
}

/** A model's name will do where only one configuration runs on it. */
function positionOf(wanted: string, configs: GridConfig[]): number {
  const labelled = configs.filter(({ label }) => label === wanted);
  const onModel = configs.filter(({ provider, model }) => [model, `${provider}/${model}`].includes(wanted));
  const [match, ...others] = labelled.length > 0 ? labelled : onModel;
  if (!match)
    throw new Refusal(400, `No configuration is labelled "${wanted}". There are: ${listOf(configs)}.`);
  if (others.length > 0) {
    throw new Refusal(
      400,
      `The baseline "${wanted}" fits more than one configuration: ${listOf([match, ...others])}.`,
    );
  }
  return configs.indexOf(match);
}

export function planBaseline(
  { baseline, margin }: CreateSession["config"],
  configs: GridConfig[],
): PlannedBaseline {
  if (baseline) return { baseline_position: positionOf(baseline, configs), margin: margin ?? DEFAULT_MARGIN };
  if (typeof margin === "number")
    throw new Refusal(400, "A margin needs a baseline. Set config.baseline too.");
  return { baseline_position: null, margin: null };
}
