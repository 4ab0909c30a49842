import { DisconnectOutlined } from "@ant-design/icons";
import type { SharedSession } from "@contract/runs/shared-session.ts";
import { findCheck } from "@domain/evaluators/checks/registry.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Table } from "antd";
import type { ReactNode } from "react";
import { useParams } from "react-router-dom";
import { isTransient } from "@/data/request-error.ts";
import { useSharedRun } from "@/data/runs/sharing.ts";
import { SimulatedBanner, SimulatedMark } from "@/ui/figures/simulated.tsx";
import { Brand } from "@/ui/layout/brand.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { usePageTitle } from "@/ui/layout/use-page-title.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { LongText } from "@/ui/text/long-text.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { ConfigName } from "../outputs/config-header.tsx";
import { PromptLabel } from "../prompt-label.tsx";
import { figureColumns } from "../results/config-figures.tsx";
import results from "../results/results.module.css";
import { Verdict } from "../verdict/verdict-banner.tsx";
import { SharedRows } from "./shared-rows.tsx";
import styles from "./sharing.module.css";
import { asksModel } from "@domain/evaluators/evaluator.ts";

function Setup({ session }: Pick<SharedSession, "session">): ReactNode {
  return (
    <div className={styles.columns}>
      <Section title="Prompts">
        {session.prompts.map(({ id, label, messages }) => (
          <div key={id} className={styles.part}>
            <PromptLabel label={label ?? ""} />
            <LongText
              limit={600}
              text={messages.map(({ role, content }) => `[${role}]\n${content}`).join("\n\n")}
            />
          </div>
        ))}
      </Section>
      <Section title="KPIs">
        {session.kpis.map(({ id, name, type, goal, instructions, expected_column }) => (
          <div key={id} className={styles.part}>
            <strong>{name}</strong>
            {asksModel(type) ? (
              <LongText prose text={`A model judges: ${goal} ${instructions}`} />
            ) : (
              <div>
                {findCheck(type)?.label ?? type}
                {expected_column && `, against the column ${expected_column}`}
              </div>
            )}
          </div>
        ))}
      </Section>
    </div>
  );
}

function SharedRun({ token, shared }: { token: string; shared: SharedSession }): ReactNode {
  const { session, summary } = shared;
  return (
    <>
      <div>
        <h1>{session.name}</h1>
        <span className={results.note}>
          {countOf(session.row_count, "sample")} · <RelativeTime at={session.created_at} />
        </span>
        <SimulatedMark simulated={session.simulated} />
      </div>
      <Verdict verdict={summary} goal={summary.baseline} provisional={summary.provisional} />
      <Section title="Configurations">
        <Table<ConfigSummary>
          className={results.configs}
          rowKey="id"
          size="small"
          pagination={false}
          scroll={{ x: "max-content" }}
          dataSource={summary.configs}
          columns={[
            { title: "Configuration", render: (_, config) => <ConfigName config={config} /> },
            ...figureColumns(summary.configs, session.row_count),
          ]}
        />
      </Section>
      <Setup session={session} />
      <SharedRows token={token} shared={shared} />
    </>
  );
}

/** One run, for whoever has its link. It stands outside the shell, and asks for no account. */
export function SharedPage(): ReactNode {
  const { token = "" } = useParams();
  const query = useSharedRun(token);
  usePageTitle(query.data?.session.name ?? "Shared session");
  return (
    <div className={styles.frame}>
      <header>
        <Brand /> Shared with you, to read
      </header>
      <SimulatedBanner offersKeys={false} />
      <main className={results.page}>
        {query.error && !isTransient(query.error) ? (
          <EmptyState
            role="alert"
            icon={<DisconnectOutlined />}
            title="This link does not work"
            hint={query.error.message}
          />
        ) : (
          <Loaded query={query} failure="Failed to fetch the session">
            {(shared) => <SharedRun token={token} shared={shared} />}
          </Loaded>
        )}
      </main>
    </div>
  );
}
