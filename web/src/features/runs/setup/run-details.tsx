import { formatCount, formatDollars, formatPoints } from "@domain/format.ts";
import type { Session } from "@contract/runs/session.ts";
import { Fragment, type ReactNode } from "react";
import { useRunSetup, type Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import shared from "../runs.module.css";
import { PromptLine } from "../prompt-line.tsx";
import { Warnings } from "../progress/warnings.tsx";
import styles from "./setup.module.css";

function factsOf({ id, description, prompts, kpis, config }: Session, run: Run): Record<string, ReactNode> {
  const models = config.models.map((choice) => (typeof choice === "string" ? choice : choice.model));
  return {
    ...(description && { Description: description }),
    Models: models.join(", ") || [...new Set(prompts.map(({ model }) => model))].join(", "),
    Temperatures: config.temperatures.join(", ") || "Each prompt's own",
    Prompts: (
      <div className={shared.stack}>
        {prompts.map((prompt) => (
          <div key={prompt.id} className={shared.row}>
            <PromptLine prompt={prompt} />
          </div>
        ))}
      </div>
    ),
    KPIs: kpis.map(({ name }) => name).join(", "),
    Samples: `${formatCount(run.row_count)} × ${countOf(config.repeats, "repeat")}`,
    "Cost cap": run.max_cost === null ? "None" : formatDollars(run.max_cost),
    ...(config.baseline && {
      Baseline: `${config.baseline}, with a margin of ${formatPoints(config.margin ?? 0)} points`,
    }),
    Reuse: config.reuse ? "On" : "Off",
    "Stop early": config.early_stop ? "On" : "Off",
    ID: <span className="mono">{id}</span>,
  };
}

export function RunDetails({ run, more }: { run: Run; more?: (session: Session) => ReactNode }): ReactNode {
  return (
    <Loaded query={useRunSetup(run.id)} failure="Failed to fetch evaluation session">
      {(session) => (
        <>
          <dl className={styles.details}>
            {Object.entries(factsOf(session, run)).map(([name, value]) => (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </Fragment>
            ))}
          </dl>
          <Warnings warnings={run.warnings} />
          {more?.(session)}
        </>
      )}
    </Loaded>
  );
}
