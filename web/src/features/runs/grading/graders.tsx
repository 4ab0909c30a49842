import { agreementOf, type CheckedJudge } from "@domain/stats/grading/judge-check.ts";
import { type PeopleAgreement, peopleAgreement } from "@domain/stats/grading/people-agreement.ts";
import type { ReactNode } from "react";
import { useAuthorName } from "@/data/workspaces/authors.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Figure } from "./agreement-figures.tsx";
import { formatAgreed, formatKappa, formatShare } from "./format-agreement.ts";
import styles from "./judge-check.module.css";

function likely({ interval }: PeopleAgreement["people"]): string {
  return `Likely ${interval.map(formatShare).join(" to ")}`;
}

function Panel({ agreement }: { agreement: PeopleAgreement }): ReactNode {
  const { outputs, people, judge, kappa, tied } = agreement;
  return (
    <>
      <div className={styles.quiet}>
        On the {countOf(outputs, "output")} that several people graded. A judge can hardly agree with people
        more than they do with each other.
        {tied > 0 &&
          ` They split evenly on ${tied}, which the judge's agreement with the majority leaves out.`}
      </div>
      <div className={styles.figures}>
        <Figure name="People with each other" value={formatShare(people.share)} note={likely(people)} />
        <Figure name="The judge with a person" value={formatShare(judge.share)} note={likely(judge)} />
        <Figure
          name="Fleiss's kappa"
          value={formatKappa(kappa)}
          note={
            kappa === null ? "Needs both passes and fails" : "Between the people; 0 is chance, 1 is perfect"
          }
        />
      </div>
    </>
  );
}

/** Who has graded, and how well they agree with each other. */
export function Graders({ judge }: { judge: CheckedJudge }): ReactNode {
  const nameOf = useAuthorName();
  const agreement = peopleAgreement(judge.panels);
  return (
    <>
      {agreement && <Panel agreement={agreement} />}
      <ul aria-label="Graders" className={styles.graders}>
        {judge.graders.map(({ user_id, counts }) => {
          const own = agreementOf(counts);
          return (
            <li key={user_id}>
              {countOf(own.graded, "grade")} by <strong>{nameOf(user_id) ?? "a colleague"}</strong>. The judge
              agrees with {formatAgreed(own)} of them.
            </li>
          );
        })}
      </ul>
    </>
  );
}
