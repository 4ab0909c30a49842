import type { CheckedJudge } from "@domain/stats/grading/judge-check.ts";
import { Button } from "antd";
import { type ReactNode, useState } from "react";
import { saveGrade } from "@/data/runs/grading/outbox.ts";
import { DISAGREEMENTS_PER_PAGE, useDisagreements } from "@/data/runs/grading/queries.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { Score } from "@/ui/figures/score.tsx";
import styles from "./judge-check.module.css";
import { JudgedOutput } from "./judged-output.tsx";

interface Props {
  runId: string;
  judge: CheckedJudge;
  total: number;
}

export function Disagreements({ runId, judge, total }: Props): ReactNode {
  const [asked, setAsked] = useState(1);
  const page = Math.min(asked, Math.ceil(total / DISAGREEMENTS_PER_PAGE));
  const query = useDisagreements(runId, judge.id, page);
  return (
    <Loaded query={query} failure="Failed to load the disagreements">
      {(items) => (
        <>
          <ul className={styles.disagreements} aria-label="Disagreements">
            {items.map((item) => (
              <li key={item.id} className={styles.stack}>
                <div className={styles.row}>
                  <strong>You {item.user_passed ? "passed" : "failed"} it. The judge gave</strong>
                  <Score value={item.score} />
                  <Button
                    size="small"
                    onClick={() =>
                      saveGrade({ runId, judgeId: judge.id, resultId: item.id, passed: !item.user_passed })
                    }
                  >
                    Change my grade to {item.user_passed ? "fail" : "pass"}
                  </Button>
                </div>
                <LongText prose limit={400} text={item.reason ?? ""} />
                <JudgedOutput item={item} expectedColumn={judge.expected_column} />
              </li>
            ))}
          </ul>
          {total > DISAGREEMENTS_PER_PAGE && (
            <Pager page={page} pageSize={DISAGREEMENTS_PER_PAGE} total={total} onChange={setAsked} />
          )}
        </>
      )}
    </Loaded>
  );
}
