import { isOwnCode } from "@domain/runs/own-code.ts";
import { SANDBOX_PROVIDER } from "@domain/models/model.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import type { BaselineVerdict } from "@domain/stats/baselines/baseline.ts";
import type { Session } from "@contract/runs/session.ts";
import { Button, Table, Tag } from "antd";
import type { ReactNode } from "react";
import { useGoalVerdict } from "@/data/runs/verdict/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Section } from "@/ui/layout/section.tsx";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import shared from "../runs.module.css";
import { PromptLine } from "../prompt-line.tsx";
import { figureColumns, labelled } from "./config-figures.tsx";
import styles from "./results.module.css";
import type { RunResults } from "./use-run-results.ts";

interface ModelProps {
  config: ConfigSummary;
  goal: BaselineVerdict | undefined;
  isFinal: boolean;
}

function ModelCell({ config, goal, isFinal }: ModelProps): ReactNode {
  return (
    <>
      <strong className={styles.model}>{config.model}</strong>
      <div className={shared.facts}>
        {config.id === goal?.id && <Tag>Baseline</Tag>}
        {isFinal && config.id === goal?.cheapest && config.id !== goal.id && (
          <Tag color="success">Recommended</Tag>
        )}
        <SimulatedMark simulated={config.provider === SANDBOX_PROVIDER} />
        {config.errors > 0 && <span className={shared.error}>{countOf(config.errors, "error")}</span>}
        {config.cut_off > 0 && <span className={shared.warning}>{config.cut_off} cut off</span>}
        {config.reused > 0 && <span>{config.reused} reused</span>}
      </div>
    </>
  );
}

function PromptCell({ prompt }: { prompt: Session["prompts"][number] | undefined }): ReactNode {
  return <div className={styles.prompt}>{prompt && <PromptLine prompt={prompt} />}</div>;
}

interface Props {
  results: RunResults;
  /** More buttons for each configuration. */
  actions?: (config: ConfigSummary) => ReactNode;
}

export function ConfigTable({ results, actions }: Props): ReactNode {
  const { run, session, configs, selected, select } = results;
  const goal = useGoalVerdict(run.id);

  function buttons(config: ConfigSummary): ReactNode {
    const isSelected = config.id === selected.id;
    return (
      <div className={styles.buttons}>
        <Button
          size="small"
          type={isSelected ? "primary" : "default"}
          aria-pressed={isSelected}
          onClick={() => select(config.id)}
        >
          {isSelected ? "Selected" : "View"}
        </Button>
        {actions?.(config)}
      </div>
    );
  }

  return (
    <Section title="Configurations">
      <Table<ConfigSummary>
        className={styles.configs}
        rowKey="id"
        size="small"
        pagination={false}
        scroll={{ x: "max-content" }}
        dataSource={configs}
        rowClassName={({ id }) => (id === selected.id ? "ant-table-row-selected" : "")}
        columns={[
          {
            title: "Model",
            render: (_, config) => <ModelCell config={config} goal={goal} isFinal={run.finished} />,
          },
          {
            title: "Temperature",
            align: "right",
            onCell: labelled("Temperature"),
            render: (_, config) => config.temperature ?? (isOwnCode(config) ? "–" : "not sent"),
          },
          {
            title: "Prompt",
            onCell: labelled("Prompt"),
            render: (_, config) => (
              <PromptCell prompt={session.prompts.find(({ id }) => id === config.prompt_id)} />
            ),
          },
          ...figureColumns(configs, run.row_count),
          { title: "Actions", fixed: "end", width: 1, render: (_, config) => buttons(config) },
        ]}
      />
    </Section>
  );
}
