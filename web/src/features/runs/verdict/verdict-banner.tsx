import { FallOutlined, InfoCircleOutlined, TrophyFilled } from "@ant-design/icons";
import type { BaselineVerdict } from "@domain/stats/baselines/baseline.ts";
import { isHeadToHeadOnly, type RunVerdict } from "@domain/stats/verdict/run-verdict.ts";
import { Button, Tag } from "antd";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { useStandings } from "@/data/runs/history.ts";
import type { Run } from "@/data/runs/queries.ts";
import { useGoalVerdict, useRunVerdict } from "@/data/runs/verdict/queries.ts";
import { changedRowsLink } from "../history/standing.tsx";
import { MethodDialog } from "./method-dialog.tsx";
import styles from "./verdict.module.css";
import { savesMoney } from "./wording.ts";

interface Props {
  verdict: RunVerdict;
  goal: BaselineVerdict | undefined;
  provisional: boolean;
  /** Where the run stands in its task's history. */
  standings?: ReturnType<typeof useStandings>;
  /** A strip across a panel, in place of a card. */
  compact?: boolean;
  /** What else the results page says. */
  children?: ReactNode;
}

export function VerdictBanner({
  run,
  compact,
  children,
}: { run: Run } & Pick<Props, "compact" | "children">): ReactNode {
  const verdict = useRunVerdict(run.id);
  const goal = useGoalVerdict(run.id);
  const standings = useStandings([run]);
  return (
    verdict && (
      <Verdict
        verdict={verdict}
        goal={goal}
        provisional={!run.finished}
        standings={standings}
        compact={compact}
      >
        {children}
      </Verdict>
    )
  );
}

/**
 * The answer to what the run asked: the best, or the cheapest that is no worse. A real drop from the task's previous
 * run, or evidence against the winner, goes before it. It shows nothing until a row has a score.
 */
export function Verdict({
  verdict,
  goal,
  provisional,
  standings,
  compact = false,
  children,
}: Props): ReactNode {
  const [isExplaining, setExplaining] = useState(false);
  const isCompared = verdict.head_to_head.some(({ win_rate, errors }) => win_rate !== null || errors > 0);
  if (!isCompared && !verdict.configs.some(({ scored }) => scored > 0)) return null;

  const [entry] = standings?.data ?? [];
  const previous = entry?.previous;
  const isDrop = previous?.finding === "worse";
  const [meeting] = verdict.head_to_head.toSorted((one, other) => one.p - other.p);
  const dispute = provisional || goal ? null : verdict.dispute;
  const isWon = !provisional && !isDrop && !dispute && (goal ? savesMoney(goal) : verdict.winner !== null);
  // The baseline's warnings begin with one for each comparison that covers too few rows.
  const gaps = goal?.warnings.slice(0, goal.comparisons.filter(({ low_coverage }) => low_coverage).length);
  return (
    <section
      aria-label="Verdict"
      className={styles.banner}
      data-compact={compact}
      data-won={isWon}
      data-drop={isDrop}
      data-disputed={dispute !== null && !isDrop}
    >
      {isWon && <TrophyFilled aria-hidden />}
      {!isWon && (isDrop ? <FallOutlined aria-hidden /> : <InfoCircleOutlined aria-hidden />)}
      {provisional && (
        <Tag color="warning" title="The session has not finished. An early lead often disappears.">
          Provisional
        </Tag>
      )}
      <div className={styles.findings}>
        {entry && isDrop && (
          <p>
            {previous.sentence} <Link to={changedRowsLink(entry, previous)}>See the rows that changed</Link>
          </p>
        )}
        {gaps?.map((gap) => (
          <p key={gap} data-aside>
            {gap}
          </p>
        ))}
        {dispute && <p data-aside={isDrop || undefined}>{dispute.sentence}</p>}
        <p data-aside={isDrop || dispute !== null || undefined}>{(goal ?? verdict).sentence}</p>
        {goal && !gaps?.length && <p data-aside>{verdict.sentence}</p>}
        {verdict.row_findings[0] && <p data-aside>{verdict.row_findings[0].sentence}</p>}
        {meeting && !verdict.sentence.includes(meeting.sentence) && !isHeadToHeadOnly(verdict, [meeting]) && (
          <p data-aside>
            {meeting.evaluator}: {meeting.sentence}
          </p>
        )}
        {previous && !isDrop && <p data-aside>{previous.sentence}</p>}
        {standings?.error && (
          <p data-aside>It could not be compared with the previous run: {standings.error.message}</p>
        )}
        {children}
      </div>
      <Button type="link" size="small" onClick={() => setExplaining(true)}>
        How is this decided?
      </Button>
      {isExplaining && <MethodDialog verdict={verdict} onClose={() => setExplaining(false)} />}
    </section>
  );
}
