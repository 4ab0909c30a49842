import { testedConfigs } from "@domain/runs/own-code.ts";
import { bestConfig, type ConfigSummary } from "@domain/runs/run-summary.ts";
import type { Session } from "@contract/runs/session.ts";
import type { UseQueryResult } from "@tanstack/react-query";
import { useRunSummary } from "@/data/runs/outcome-queries.ts";
import { useRunSetup, type Run } from "@/data/runs/queries.ts";
import { useAddress } from "../use-address.ts";
import { useRunVerdict } from "@/data/runs/verdict/queries.ts";

/** What every part of the results page works from. */
export interface RunResults {
  run: Run;
  /** The snapshot of the prompts and evaluators. Its counters are not kept up to date; the run's are. */
  session: Session;
  configs: ConfigSummary[];
  selected: ConfigSummary;
  select: (configId: string) => void;
}

/** A chosen configuration lives in the address. Until there is one, the highest mean is selected. */
export function useRunResults(run: Run): { results?: RunResults; failed?: UseQueryResult } {
  const [address, changeAddress] = useAddress();
  const summary = useRunSummary(run.id);
  const setup = useRunSetup(run.id);
  const failed = [summary, setup].find(({ error }) => error);

  const configs = summary.data?.configs ?? [];
  // Head to head, a winner has no mean.
  const winner = useRunVerdict(run.id)?.winner;
  const selected =
    configs.find(({ id }) => id === address.get("config")) ??
    configs.find(({ id, mean }) => mean === null && id === winner) ??
    bestConfig(testedConfigs(configs, setup.data?.prompts ?? []));
  if (!selected || !setup.data) return { failed };
  const select = (config: string): void => changeAddress({ config });
  return { failed, results: { run, session: setup.data, configs, selected, select } };
}
