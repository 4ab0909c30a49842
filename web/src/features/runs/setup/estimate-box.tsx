import type { CreateSessionInput } from "@contract/runs/session.ts";
import { Alert } from "antd";
import type { ReactNode } from "react";
import { useDatasets } from "@/data/datasets/queries.ts";
import { CAP_BELOW_ESTIMATE } from "@/ui/controls/cost-cap-field.tsx";
import { expectedText, worstCaseText } from "./estimate-text.ts";
import { sampleProblem, useRunEstimate } from "./use-run-estimate.ts";
import { Warnings } from "../progress/warnings.tsx";
import styles from "./setup.module.css";

export function EstimateBox({
  request,
  isComplete,
}: {
  request: CreateSessionInput;
  isComplete: boolean;
}): ReactNode {
  const { data, error, isFetching } = useRunEstimate(request, isComplete);
  const dataset = useDatasets().data?.find(({ id }) => id === request.config?.dataset_id);
  const problem = error?.message ?? (dataset && sampleProblem(request, dataset));
  const cap = request.config?.max_cost ?? Infinity;
  const notes = [
    ...(data?.warnings ?? []),
    ...((data?.cost_expected ?? 0) > cap ? [CAP_BELOW_ESTIMATE] : []),
  ];

  return (
    <section aria-label="Estimate" aria-live="polite" className={styles.estimate}>
      {problem ? (
        <Alert type="warning" title={problem} />
      ) : (
        <div className={styles.figures} aria-busy={isFetching}>
          <strong>{data ? expectedText(data) : "Estimate"}</strong>
          {data && <span>{worstCaseText(data)} </span>}
          {data && request.config?.reuse && <span>Reused calls make it less. </span>}
          {data && request.config?.early_stop && <span>Stopping early may make it less.</span>}
          {!data && <span>{isComplete ? "Counting..." : "Choose a model, a temperature and a prompt."}</span>}
        </div>
      )}
      <Warnings warnings={notes} />
    </section>
  );
}
