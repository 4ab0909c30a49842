import type { SharedRow, SharedSession } from "@contract/runs/shared-session.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Tag } from "antd";
import type { ReactNode } from "react";
import { SHARED_ROWS_PER_PAGE, useSharedRows } from "@/data/runs/sharing.ts";
import { Pager } from "@/ui/layout/pager.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { ConfigName } from "../outputs/config-header.tsx";
import { ResultOutput, VerdictScore } from "../outputs/result-output.tsx";
import { SampleValues } from "../outputs/row-values.tsx";
import shared from "../runs.module.css";
import { useAddress } from "../use-address.ts";
import styles from "./sharing.module.css";

function Outputs({ row, config }: { row: SharedRow; config: ConfigSummary }): ReactNode {
  const results = row.results.filter(({ config_id }) => config_id === config.id);
  return (
    <div className={shared.stack}>
      <ConfigName config={config} />
      {results.length === 0 && <i className={shared.quiet}>Not run</i>}
      {results.map((result) => (
        <div key={result.id} className={shared.stack}>
          <ResultOutput result={result} />
          {result.imported && <Tag>Imported, and in no mean</Tag>}
          {result.scores.map((score) => (
            <div key={score.name} className={styles.score}>
              <VerdictScore verdict={score} config={config} /> {score.name}
              {score.reason && <LongText prose limit={160} text={score.reason} />}
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}

export function SharedRows({
  token,
  shared: { session, summary },
}: {
  token: string;
  shared: SharedSession;
}): ReactNode {
  const [address, changeAddress] = useAddress();
  const lastPage = Math.max(1, Math.ceil(session.row_count / SHARED_ROWS_PER_PAGE));
  const page = Math.min(Math.max(1, Math.floor(Number(address.get("page"))) || 1), lastPage);
  const query = useSharedRows(token, page, session.progress);
  return (
    <Section title="Samples">
      <Loaded query={query} failure="Failed to fetch the samples">
        {({ items, total }) => (
          <>
            <ol className={styles.rows}>
              {items.map((row) => (
                <li key={row.id} aria-label={`Sample ${row.number}`}>
                  <div className={shared.stack}>
                    <strong>Sample {row.number}</strong>
                    <SampleValues columns={session.columns} values={row.variable_values} />
                  </div>
                  {summary.configs.map((config) => (
                    <Outputs key={config.id} row={row} config={config} />
                  ))}
                </li>
              ))}
            </ol>
            {lastPage > 1 && (
              <Pager
                page={page}
                pageSize={SHARED_ROWS_PER_PAGE}
                total={total}
                onChange={(next) => changeAddress({ page: String(next) })}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
