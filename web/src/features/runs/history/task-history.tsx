import { FallOutlined, InfoCircleOutlined, RiseOutlined } from "@ant-design/icons";
import { formatCount, formatPercent } from "@domain/format.ts";
import { type HistoryEntry, promptName } from "@domain/runs/history.ts";
import { Button, Tag } from "antd";
import { type ReactNode, useState } from "react";
import { Link } from "react-router-dom";
import { useTaskHistory } from "@/data/runs/history.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { runTitle } from "../run-title.ts";
import { SourceNote } from "../source-note.tsx";
import styles from "./history.module.css";
import { ScoreChart } from "./score-chart.tsx";
import { bestName, BestScore, changedRowsLink, ChangeTag } from "./standing.tsx";

const LISTED_AT_FIRST = 5;

const ICONS = {
  worse: FallOutlined,
  better: RiseOutlined,
  unclear: InfoCircleOutlined,
  not_comparable: InfoCircleOutlined,
};

function Headline({ entry }: { entry: HistoryEntry }): ReactNode {
  const { number, best, previous, simulated } = entry;
  const Icon = ICONS[previous?.finding ?? "unclear"];
  const score = best.mean === null ? "has no score" : `scores ${formatPercent(best.mean)}`;
  const isReal = previous?.finding === "worse" || previous?.finding === "better";
  return (
    <div role="group" aria-label="Latest run" className={styles.headline} data-finding={previous?.finding}>
      <Icon aria-hidden />
      <p>
        <strong>
          The latest run (#{number}) {score}.
        </strong>{" "}
        {previous?.sentence ?? "There is no earlier run to compare it with."}{" "}
        {previous && isReal && <Link to={changedRowsLink(entry, previous)}>See the rows that changed</Link>}
      </p>
      <SimulatedMark simulated={simulated} />
    </div>
  );
}

function DeployedTag({ entry: { best, deployed } }: { entry: HistoryEntry }): ReactNode {
  if (!deployed) return null;
  const score = deployed.mean === null ? "no score" : formatPercent(deployed.mean);
  return (
    <Tag color="blue">
      {deployed.id === best.id ? "Deployed" : `Deployed ${promptName(deployed)}: ${score}`}
    </Tag>
  );
}

function RunLine({ entry }: { entry: HistoryEntry }): ReactNode {
  const { id, rows, created_at, previous, changes, verdict } = entry;
  return (
    <li>
      <div>
        <Link to={`/test-results/${id}`}>{runTitle(entry)}</Link>
        <div className={styles.quiet}>
          {bestName(entry)} · {countOf(rows, "row")} · <RelativeTime at={created_at} />
          <SourceNote source={entry.source} />
        </div>
      </div>
      <div>
        <div className={styles.line}>
          <BestScore entry={entry} />
          <DeployedTag entry={entry} />
        </div>
        <div className={styles.verdict} title={verdict}>
          {verdict}
        </div>
      </div>
      <div>
        <ChangeTag previous={previous} />
        <div className={styles.quiet}>
          {previous &&
            (changes.map(({ text }) => text).join(" · ") || "Same prompt, model, rows and evaluators")}
        </div>
      </div>
    </li>
  );
}

function Runs({ entries, total }: { entries: HistoryEntry[]; total: number }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const [latest] = entries;
  if (!latest) {
    return (
      <p className={styles.empty}>
        No run has completed yet. Each one will show here with its score, compared with the run before.
      </p>
    );
  }

  // Made-up scores and real ones do not belong on one line.
  const alike = entries.filter(({ simulated }) => simulated === latest.simulated);
  const plotted = alike.filter(({ best }) => best.mean !== null).toReversed();
  const unshown = total - alike.length;
  return (
    <>
      <Headline entry={latest} />
      {plotted.length > 0 && <ScoreChart entries={plotted} />}
      <ol aria-label="Runs" className={styles.runs}>
        {(showsAll ? alike : alike.slice(0, LISTED_AT_FIRST)).map((entry) => (
          <RunLine key={entry.id} entry={entry} />
        ))}
      </ol>
      <div className={styles.line}>
        {alike.length > LISTED_AT_FIRST && (
          <Button size="small" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${formatCount(alike.length)}`}
          </Button>
        )}
        {unshown > 0 && (
          <span className={styles.quiet}>All Sessions has {countOf(unshown, "more completed run")}.</span>
        )}
      </div>
    </>
  );
}

/** `deployment` is anything that changes when another version is deployed. */
export function TaskHistory({ taskId, deployment }: { taskId: string; deployment: unknown }): ReactNode {
  const query = useTaskHistory(taskId, deployment);
  return (
    <Section
      title="Score over time"
      actions={
        <LinkButton size="small" to={`/evaluation?task=${taskId}`}>
          All Sessions
        </LinkButton>
      }
    >
      <Loaded query={query} failure="Failed to fetch the task's history">
        {({ items, total }) => <Runs entries={items} total={total} />}
      </Loaded>
    </Section>
  );
}
