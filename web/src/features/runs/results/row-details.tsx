import { isOwnCode } from "@domain/runs/own-code.ts";
import { fillPrompt } from "@domain/conversations/fill-prompt.ts";
import type { SentMessage } from "@domain/conversations/sent-message.ts";
import type { RunRow, StoredResult } from "@domain/runs/run-rows.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Modal, Tabs } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { LongText } from "@/ui/text/long-text.tsx";
import { Transcript } from "@/ui/values/transcript.tsx";
import { Score } from "@/ui/figures/score.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { ConfigName } from "../outputs/config-header.tsx";
import shared from "../runs.module.css";
import { CallFacts, ResultMarks, ResultOutput } from "../outputs/result-output.tsx";
import { SentParameters, Tokens, VerdictSections } from "../outputs/result-sections.tsx";
import { SampleValues } from "../outputs/row-values.tsx";
import { Comments } from "./comments.tsx";
import styles from "./results.module.css";
import type { RunResults } from "./use-run-results.ts";

const TEXT_PREVIEW = 2000;

export interface OpenResult {
  row: RunRow;
  result: StoredResult;
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={shared.section} aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Overview({
  row,
  result,
  config,
  columns,
}: OpenResult & { config: ConfigSummary; columns: string[] }): ReactNode {
  return (
    <>
      <Part title="Call">
        <ConfigName config={config} />
        <div className={shared.facts}>
          {result.score !== null && (
            <span>
              Mean <Score value={result.score} />
            </span>
          )}
          <CallFacts call={result} />
          <Tokens result={result} />
          {result.stop_reason && <span>Stop reason: {result.stop_reason}</span>}
          <ResultMarks result={result} />
        </div>
      </Part>
      <Part title="Sample">
        <SampleValues columns={columns} values={row.variable_values} />
      </Part>
      <Comments result={result} />
    </>
  );
}

export function RowDetails(props: OpenResult & { results: RunResults; onClose: () => void }): ReactNode {
  const { row, result, results, onClose } = props;
  useReturnFocus();
  const config = results.configs.find(({ id }) => id === result.config_id) ?? results.selected;
  const template = results.session.prompts.find(({ id }) => id === config.prompt_id) ?? { messages: [] };
  const messages: SentMessage[] = result.imported
    ? [{ role: "user", content: result.prompt ?? "" }]
    : fillPrompt(template, row.variable_values).messages;

  const tabs = {
    "KPI Results":
      result.error === null ? (
        <VerdictSections result={result} config={config} />
      ) : (
        <ResultOutput result={result} />
      ),
    Overview: <Overview row={row} result={result} config={config} columns={results.run.columns} />,
    "Prompt & Output": (
      <>
        <Part title={isOwnCode(config) ? "Input" : "Prompt"}>
          <Transcript messages={messages} limit={TEXT_PREVIEW} />
        </Part>
        {result.context !== null && (
          <Part title="Context">
            <LongText text={result.context} limit={TEXT_PREVIEW} />
          </Part>
        )}
        <Part title="Output">
          <ResultOutput showsSteps result={result} limit={TEXT_PREVIEW} />
        </Part>
        <SentParameters result={result} />
      </>
    ),
    "Raw Data": (
      <pre className={clsx(styles.block, "mono")}>
        {JSON.stringify({ variable_values: row.variable_values, ...result }, null, 2)}
      </pre>
    ),
  };

  return (
    <Modal open title={`Sample ${row.number} details`} width={760} footer={null} onCancel={onClose}>
      <Tabs
        items={Object.entries(tabs).map(([label, content]) => ({
          key: label,
          label,
          children: <div className={styles.details}>{content}</div>,
        }))}
      />
    </Modal>
  );
}
