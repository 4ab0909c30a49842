import { formatPercent } from "@domain/format.ts";
import { agreementOf, type CheckedJudge } from "@domain/stats/grading/judge-check.ts";
import { Button } from "antd";
import { type ReactNode, useState } from "react";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { useCheckedJudges } from "@/data/runs/grading/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { AgreementFigures } from "./agreement-figures.tsx";
import { AskColleagueButton } from "./ask-colleague.tsx";
import { Disagreements } from "./disagreements.tsx";
import { EarlierJudges } from "./earlier-judges.tsx";
import { Graders } from "./graders.tsx";
import { GradingDialog } from "./grading-dialog.tsx";
import styles from "./judge-check.module.css";
import { UnsentGrades } from "./unsent-grades.tsx";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { CorrectedScores } from "./corrected-scores.tsx";
import { ImproveJudge } from "./improve-judge.tsx";

function Judge({ runId, judge }: { runId: string; judge: CheckedJudge }): ReactNode {
  const [open, setOpen] = useState<"grading" | "disagreements" | null>(null);
  const agreement = agreementOf(judge.counts);
  const disagreed = agreement.graded - agreement.agreed;
  const ownId = useSession().user?.id;
  const hasColleagues = judge.graders.some(({ user_id }) => user_id !== ownId);
  const isListed = open === "disagreements";
  return (
    <div role="group" aria-label={judge.name} className={styles.judge}>
      <div className={styles.row}>
        <h3>{judge.name}</h3>
        <span className={styles.quiet}>
          {judge.model} · passes at {formatPercent(judge.pass_threshold)}
          {judge.graders.length === 0 && " · no grades yet"}
        </span>
        <div className={styles.actions}>
          {disagreed > 0 && (
            <Button aria-expanded={isListed} onClick={() => setOpen(isListed ? null : "disagreements")}>
              {isListed ? "Hide" : "Show"} {countOf(disagreed, "disagreement")}
            </Button>
          )}
          <AskColleagueButton runId={runId} kpi={judge.name} />
          <Button onClick={() => setOpen("grading")}>Grade outputs</Button>
        </div>
      </div>
      {agreement.graded > 0 && (
        <AgreementFigures agreement={agreement} graders={hasColleagues ? "most graders" : "you"} />
      )}
      <CorrectedScores runId={runId} judge={judge} />
      {hasColleagues && <Graders judge={judge} />}
      <EarlierJudges judge={judge} />
      {disagreed > 0 && (
        <EditorsOnly>
          <ImproveJudge runId={runId} judge={judge} />
        </EditorsOnly>
      )}
      {isListed && disagreed > 0 && <Disagreements runId={runId} judge={judge} total={disagreed} />}
      {open === "grading" && <GradingDialog runId={runId} judge={judge} onClose={() => setOpen(null)} />}
    </div>
  );
}

export function JudgeCheck({ runId }: { runId: string }): ReactNode {
  return (
    <>
      <p className={styles.hint}>
        Grade some outputs yourself, without seeing the judge&apos;s score, to learn how far you can trust it.
        Your grades are kept when you re-score, also under a new name.
      </p>
      <UnsentGrades />
      <Loaded keepsData query={useCheckedJudges(runId)} failure="Failed to load the judge check">
        {(judges) => judges.map((judge) => <Judge key={judge.id} runId={runId} judge={judge} />)}
      </Loaded>
    </>
  );
}
