import { formatCount, formatPercent, formatPercentRange } from "@domain/format.ts";
import type { HeadToHead } from "@domain/stats/judging/head-to-head.ts";
import type { RunVerdict } from "@domain/stats/verdict/run-verdict.ts";
import { labelOf, type Named } from "@domain/stats/verdict/sentence.ts";
import { Button, Table, type TableColumnType, Tag } from "antd";
import { type ReactNode, useState } from "react";
import { useRunVerdict } from "@/data/runs/verdict/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { PairDialog } from "../grading/pair-dialog.tsx";
import { GroupDrawer, type OpenedGroup } from "./group-drawer.tsx";
import styles from "./verdict.module.css";

const OUTCOMES = [
  ["Won", "b", "b_wins"],
  ["Lost", "a", "a_wins"],
  ["Tied", "tie", "ties"],
  ["Inconsistent", "inconsistent", "inconsistent"],
  ["Errors", "error", "errors"],
] as const;

function total(meetings: HeadToHead[], count: (meeting: HeadToHead) => number): number {
  return meetings.reduce((sum, meeting) => sum + count(meeting), 0);
}

function habitsOf(meetings: HeadToHead[]): string {
  const picks = total(meetings, (meeting) => meeting.picks);
  const unequal = total(meetings, (meeting) => meeting.unequal_picks);
  const graded = total(meetings, ({ people }) => (people ? people.a_wins + people.b_wins + people.ties : 0));
  return [
    picks > 0 &&
      `The judge chose the output shown first in ${formatPercent(total(meetings, (meeting) => meeting.first_picks) / picks)} of its choices; a fair one is near 50%.`,
    unequal > 0 &&
      `It chose the longer in ${formatPercent(total(meetings, (meeting) => meeting.longer_picks) / unequal)}.`,
    graded > 0 &&
      `It agrees with ${formatCount(total(meetings, ({ people }) => people?.agreed ?? 0))} of ${countOf(graded, "grade")} by people.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function columnsOf(
  configs: Named[],
  open: (opened: OpenedGroup) => void,
): Array<TableColumnType<HeadToHead>> {
  const nameOf = ({ a, b }: HeadToHead): string => `${labelOf(b, configs)} against ${labelOf(a, configs)}`;
  const counts = OUTCOMES.map(([title, outcome, field]): TableColumnType<HeadToHead> => ({
    title,
    align: "right",
    render: (_, meeting) => {
      const { evaluator_id, a, b, [field]: count } = meeting;
      const opened = {
        group: { evaluator_id, a, b, outcome },
        total: count,
        title: `${nameOf(meeting)}: ${title.toLowerCase()}`,
      };
      return (
        <Button
          type="link"
          size="small"
          disabled={count === 0}
          aria-label={`${title}: ${count}`}
          onClick={() => open(opened)}
        >
          {formatCount(count)}
        </Button>
      );
    },
  }));
  return [
    { title: "Pair", render: (_, meeting) => nameOf(meeting) },
    {
      title: "Win rate",
      align: "right",
      render: (_, { win_rate, ci }) => (
        <div className="numeric">
          {win_rate === null ? "–" : formatPercent(win_rate)}
          {win_rate !== null && <div className={styles.quiet}>{formatPercentRange(ci)}</div>}
        </div>
      ),
    },
    {
      title: "Finding",
      render: (_, { significant, a_wins, b_wins, p_adjusted }) => (
        <Tag
          title={`Sign test, corrected: p = ${p_adjusted.toPrecision(2)}`}
          color={significant ? (b_wins > a_wins ? "success" : "error") : undefined}
        >
          {significant ? (b_wins > a_wins ? "Better" : "Worse") : "Not settled"}
        </Tag>
      ),
    },
    ...counts,
    {
      title: "By people",
      render: (_, { people }) =>
        people ? `${people.b_wins} won, ${people.a_wins} lost, ${people.ties} tied` : "–",
    },
  ];
}

function PairwiseJudge({
  runId,
  verdict,
  id,
  name,
}: {
  runId: string;
  verdict: RunVerdict;
  id: string;
  name: string;
}): ReactNode {
  const [opened, setOpened] = useState<OpenedGroup>();
  const [isGrading, setGrading] = useState(false);
  const { configs } = verdict;
  const meetings = verdict.head_to_head.filter(({ evaluator_id }) => evaluator_id === id);
  const ranking = verdict.rankings.find(({ evaluator }) => evaluator === name);
  return (
    <div role="group" aria-label={name} className={styles.stack}>
      <div className={styles.toolbar}>
        <h3>{name}</h3>
        <Button onClick={() => setGrading(true)}>Grade pairs</Button>
      </div>
      <Table<HeadToHead>
        size="small"
        rowKey={({ a, b }) => a + b}
        dataSource={meetings}
        pagination={{ pageSize: 31, hideOnSinglePage: true, showSizeChanger: false }}
        scroll={{ x: "max-content" }}
        columns={columnsOf(configs, setOpened)}
      />
      {ranking && (
        <div>
          Ranking, by the chance of beating an average rival:{" "}
          {ranking.configs
            .map((config) => `${labelOf(config.id, configs)} ${formatPercent(config.strength)}`)
            .join(" · ")}
        </div>
      )}
      <div>{habitsOf(meetings)}</div>
      {opened && (
        <GroupDrawer {...opened} runId={runId} configs={configs} onClose={() => setOpened(undefined)} />
      )}
      {isGrading && <PairDialog runId={runId} judgeId={id} onClose={() => setGrading(false)} />}
    </div>
  );
}

export function HeadToHeadTab({ runId }: { runId: string }): ReactNode {
  const verdict = useRunVerdict(runId);
  const judges = new Map(
    verdict?.head_to_head.map(({ evaluator_id, evaluator }) => [evaluator_id, evaluator]),
  );
  return (
    <div className={styles.stack}>
      <span className={styles.quiet}>
        The judge sees each pair twice, once in each order. A sample is inconsistent when the judge changes
        its mind with the order, and then counts as half a win, as a tie does.
      </span>
      {verdict &&
        [...judges].map(([id, name]) => <PairwiseJudge key={id} {...{ runId, verdict, id, name }} />)}
    </div>
  );
}
