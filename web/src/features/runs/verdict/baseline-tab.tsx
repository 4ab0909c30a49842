import type { BaselineVerdict } from "@domain/stats/baselines/baseline.ts";
import type { RatedConfig } from "@domain/stats/verdict/run-verdict.ts";
import { DEFAULT_MARGIN } from "@domain/stats/sums.ts";
import { Alert } from "antd";
import { useState, type ReactNode } from "react";
import { useRunSummary } from "@/data/runs/outcome-queries.ts";
import type { Run } from "@/data/runs/queries.ts";
import { useBaselineVerdict, useRunVerdict, type Change } from "@/data/runs/verdict/queries.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { MarginInput } from "@/ui/controls/margin-input.tsx";
import { useAddress } from "../use-address.ts";
import { BaselinePicker } from "./baseline-picker.tsx";
import { BaselineTable } from "./baseline-table.tsx";
import { ChangedRows } from "./changed-rows.tsx";
import styles from "./verdict.module.css";
import { nameById, savesMoney } from "./wording.ts";

const MARGIN_METHOD =
  "The margin is checked by a one-sided test on the rows that both have, corrected for the number of candidates. Few rows prove little, even when they agree, so its bound can lie outside the interval.";

/** Until the user picks: what got worse in the configuration that they selected, or else the likeliest to be adopted. */
function firstChange(
  { id, comparisons, cheapest }: BaselineVerdict,
  selectedId: string | null,
): Change | undefined {
  const changed = comparisons.filter(({ better, worse }) => better + worse > 0);
  const first = changed.find(({ b }) => b === (selectedId ?? cheapest)) ?? changed[0];
  return first && { configId: first.b, baselineId: id, better: first.worse === 0 };
}

interface Props {
  run: Run;
  configs: RatedConfig[];
}

function Findings({ run, configs, baseline }: Props & { baseline: BaselineVerdict }): ReactNode {
  const [chosen, choose] = useState<Change>();
  const [address] = useAddress();
  const shown = chosen ?? firstChange(baseline, address.get("config"));
  if (baseline.comparisons.length === 0) {
    return (
      <Alert
        showIcon
        title="This session has one configuration. Choose one of an earlier session as the baseline."
      />
    );
  }

  const provisional = !run.finished;
  return (
    <>
      {baseline.warnings.map((warning) => (
        <Alert key={warning} showIcon type="warning" title={warning} />
      ))}
      <Alert
        showIcon
        role="status"
        type={savesMoney(baseline) && !provisional ? "success" : "info"}
        title={(provisional ? "Provisional: " : "") + baseline.sentence}
      />
      <BaselineTable baseline={baseline} configs={configs} shown={shown} onShow={choose} />
      <span className={styles.quiet}>{MARGIN_METHOD}</span>
      {shown && (
        <ChangedRows
          key={JSON.stringify(shown)}
          run={run}
          change={shown}
          name={nameById(shown.configId, configs)}
        />
      )}
    </>
  );
}

/** From 0 to 1, as in the API. */
function marginIn(address: URLSearchParams): number | undefined {
  const margin = Number(address.get("margin")?.trim() || Number.NaN);
  return margin >= 0 && margin <= 1 ? margin : undefined;
}

/** The baseline and the margin live in the address. Until one is chosen, the baseline is the session's own or its first configuration. */
function Comparison({ run, configs }: Props): ReactNode {
  const [address, changeAddress] = useAddress();
  const goal = useRunSummary(run.id).data?.goal;
  const [margin, setMargin] = useState<number | null>(marginIn(address) ?? goal?.margin ?? DEFAULT_MARGIN);
  const baselineId = address.get("baseline") ?? goal?.baseline ?? configs[0]?.id ?? "";
  const { baseline, query } = useBaselineVerdict(run.id, baselineId, margin ?? DEFAULT_MARGIN);

  function chooseMargin(typed: number | null): void {
    setMargin(typed);
    changeAddress({ margin: String(Number((typed ?? DEFAULT_MARGIN).toPrecision(12))) });
  }

  return (
    <div className={styles.stack}>
      <div className={styles.controls}>
        <BaselinePicker
          run={run}
          configs={configs}
          value={baselineId}
          onChange={(id) => changeAddress({ baseline: id, against: undefined })}
        />
        <label className={styles.field}>
          Margin
          <span className={styles.margin}>
            <MarginInput value={margin} onChange={chooseMargin} />
          </span>
        </label>
      </div>
      {query.error && <LoadError title="Failed to fetch the baseline" query={query} />}
      {!query.error && !baseline && <Loading label="Comparing..." />}
      {baseline && <Findings key={baseline.id} run={run} configs={configs} baseline={baseline} />}
    </div>
  );
}

export function BaselineTab({ run }: { run: Run }): ReactNode {
  const verdict = useRunVerdict(run.id);
  return verdict ? <Comparison run={run} configs={verdict.configs} /> : <Loading />;
}
