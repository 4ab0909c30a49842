import type { RubricProposal } from "@contract/runs/grading.ts";
import type { CheckedJudge } from "@domain/stats/grading/judge-check.ts";
import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { useAdoptRubric, useProposeRubric } from "@/data/runs/grading/rubric.ts";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import styles from "./judge-check.module.css";

const FINDINGS = { rose: "That is a real gain.", fell: "It is really worse: keep the present one." };

function Proposal({ judge, proposal }: { judge: CheckedJudge; proposal: RubricProposal }): ReactNode {
  const adopt = useAdoptRubric(judge.source_id ?? "");
  const { held_out, before, after, finding, note, instructions, simulated } = proposal;
  return (
    <div role="group" aria-label="Proposed instructions" className={styles.stack}>
      <strong>
        On {held_out} grades that it never saw, it agrees with {after.agreed}, and the present one with{" "}
        {before.agreed}. {finding ? FINDINGS[finding] : "That could be luck."}{" "}
        <SimulatedMark simulated={simulated} />
      </strong>
      <div>{note}</div>
      <div className={styles.rubric}>
        <LongText prose limit={1200} text={instructions} />
      </div>
      {adopt.isSuccess && (
        <Alert type="success" showIcon title="Saved to the task. Re-score this session to judge it again." />
      )}
      {!adopt.isSuccess && judge.source_id && (
        <div>
          <Button
            type={finding === "rose" ? "primary" : "default"}
            loading={adopt.isPending}
            onClick={() => adopt.mutate(instructions)}
          >
            Use these instructions
          </Button>
        </div>
      )}
    </div>
  );
}

export function ImproveJudge({ runId, judge }: { runId: string; judge: CheckedJudge }): ReactNode {
  const propose = useProposeRubric(runId, judge.name);
  return (
    <>
      <div className={styles.row}>
        <span className={styles.quiet}>
          The assistant can learn from half of your grades. Testing its rubric on the other half takes up to
          40 judge calls.
        </span>
        <Button loading={propose.isPending} onClick={() => propose.mutate()}>
          Improve the judge
        </Button>
      </div>
      {propose.error && <Alert type="error" showIcon title={propose.error.message} />}
      {propose.data && <Proposal key={propose.submittedAt} judge={judge} proposal={propose.data} />}
    </>
  );
}
