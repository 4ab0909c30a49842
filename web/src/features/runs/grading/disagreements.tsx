import type { CheckedJudge } from "@domain/stats/grading/judge-check.ts";
import { Button } from "antd";
import { type ReactNode, useState } from "react";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { saveGrade } from "@/data/runs/grading/outbox.ts";
import { type Disagreement, DISAGREEMENTS_PER_PAGE, useDisagreements } from "@/data/runs/grading/queries.ts";
import { useAuthorName } from "@/data/workspaces/authors.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { Score } from "@/ui/figures/score.tsx";
import styles from "./judge-check.module.css";
import { JudgedOutput } from "./judged-output.tsx";

function Grades({ item, onGrade }: { item: Disagreement; onGrade: (passed: boolean) => void }): ReactNode {
  const nameOf = useAuthorName();
  const ownId = useSession().user?.id;
  const own = item.grades.find(({ user_id }) => user_id === ownId);
  const said = item.grades.map(({ user_id, passed }) => {
    const name = user_id === ownId ? "You" : (nameOf(user_id) ?? "A colleague");
    return `${name} ${passed ? "passed" : "failed"} it.`;
  });
  return (
    <div className={styles.row}>
      <strong>{said.join(" ")} The judge gave</strong>
      <Score value={item.score} />
      {own && (
        <Button size="small" onClick={() => onGrade(!own.passed)}>
          Change my grade to {own.passed ? "fail" : "pass"}
        </Button>
      )}
    </div>
  );
}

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
                <Grades
                  item={item}
                  onGrade={(passed) =>
                    saveGrade({ runId, judgeId: judge.id, resultId: item.id, passed, source: "review" })
                  }
                />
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
