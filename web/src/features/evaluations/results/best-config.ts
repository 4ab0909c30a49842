import type { ConfigSummary } from "@domain/run-summary.ts";

/** The highest mean; of equals, the first. */
export function bestConfig(configs: ConfigSummary[]): ConfigSummary | undefined {
  return configs.toSorted((a, b) => (b.mean ?? -1) - (a.mean ?? -1))[0];
}
