import { CommentOutlined } from "@ant-design/icons";
import { OUT_OF_STEPS } from "@domain/conversations/steps.ts";
import type { RunRow, StoredResult, StoredScore } from "@domain/runs/run-rows.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { truncate } from "@domain/text.ts";
import { splitThinking } from "@domain/models/thinking.ts";
import { Button, Tag } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useStoppedEarly } from "@/data/runs/outcome-queries.ts";
import { Score } from "@/ui/figures/score.tsx";
import { Sheet, SheetRow } from "@/ui/layout/sheet.tsx";
import { CellLine } from "@/ui/values/cell-value.tsx";
import { EarlierSteps } from "@/ui/values/transcript.tsx";
import shared from "../runs.module.css";
import { CallFacts, ResultMarks, VerdictScore } from "../outputs/result-output.tsx";
import type { SheetProps } from "../outputs/side-by-side.tsx";
import { NoResult } from "../outputs/waiting.tsx";
import styles from "./results.module.css";

const SAMPLE_PREVIEW = 40;
const PREVIEWED_COLUMNS = 4;
// More than three lines can show, so the page never lays out a whole long answer.
const OUTPUT_PREVIEW = 600;

function RowPreview({ row, columns }: { row: RunRow; columns: string[] }): ReactNode {
  return (
    <td className={styles.samplePreview}>
      {columns.slice(0, PREVIEWED_COLUMNS).map((name) => (
        <div key={name}>
          <span className={styles.note}>{name}</span>{" "}
          <CellLine text={valueOf(row.variable_values, name) ?? ""} limit={SAMPLE_PREVIEW + 1} />
        </div>
      ))}
    </td>
  );
}

function OutputPreview({ result }: { result: StoredResult }): ReactNode {
  return (
    <td>
      {result.error === null && <EarlierSteps steps={result.steps?.slice(0, -1)} />}
      <div className={clsx(styles.output, result.error === null ? "mono" : shared.error)}>
        {truncate(
          result.output === null ? `Error: ${result.error ?? ""}` : splitThinking(result.output).answer,
          OUTPUT_PREVIEW,
        )}
      </div>
      <div className={shared.facts}>
        <CallFacts call={result} />
        {result.stop_reason === "length" && <Tag color="orange">Cut off</Tag>}
        {result.stop_reason === OUT_OF_STEPS && <Tag color="orange">Out of steps</Tag>}
        <ResultMarks result={result} />
        {result.comments !== "" && <CommentOutlined aria-label="Has comments" title={result.comments} />}
      </div>
    </td>
  );
}

function EvaluatorScore({
  verdict,
  config,
}: {
  verdict: StoredScore | undefined;
  config: ConfigSummary;
}): ReactNode {
  return (
    <td data-label={verdict?.name} title={verdict?.error ?? verdict?.reason ?? undefined}>
      {verdict?.error ? (
        <VerdictScore verdict={verdict} config={config} />
      ) : (
        <Score value={verdict?.score ?? null} />
      )}
    </td>
  );
}

/** One configuration: a line for each of its results, and a column for each KPI. */
export function ConfigSheet({
  run,
  config,
  rows,
  isStale,
  onOpen,
}: SheetProps & { config: ConfigSummary }): ReactNode {
  const { evaluators } = config;
  const stoppedEarly = useStoppedEarly(run);

  function linesOf(row: RunRow): ReactNode {
    const sample = <RowPreview row={row} columns={run.columns} />;
    if (row.results.length === 0) {
      return (
        <SheetRow key={row.id} number={row.number}>
          {sample}
          <td colSpan={evaluators.length + 2}>
            <NoResult
              isRunning={run.status === "in_progress"}
              stoppedEarly={stoppedEarly(config.id, row.position)}
            />
          </td>
        </SheetRow>
      );
    }
    return row.results.map((result) => (
      <SheetRow key={result.id} number={row.number}>
        {sample}
        <OutputPreview result={result} />
        {evaluators.map(({ id, name }) => (
          <EvaluatorScore
            key={id}
            config={config}
            verdict={result.scores.find((score) =>
              result.imported ? score.name === name : score.evaluator_id === id,
            )}
          />
        ))}
        <td>
          <Button size="small" onClick={() => onOpen(result.id)}>
            Details
          </Button>
        </td>
      </SheetRow>
    ));
  }

  return (
    <Sheet
      label="Samples"
      minWidth={620 + evaluators.length * 120}
      isStale={isStale}
      header={
        <>
          <th scope="col" className={styles.sample}>
            Sample
          </th>
          <th scope="col">Output</th>
          {evaluators.map(({ id, name }) => (
            <th key={id} scope="col" className={styles.narrow}>
              {name}
            </th>
          ))}
          <th scope="col" className={styles.open}>
            <span className="visually-hidden">Details</span>
          </th>
        </>
      }
    >
      {rows.map(linesOf)}
    </Sheet>
  );
}
