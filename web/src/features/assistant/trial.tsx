import { fromApiFormat } from "@domain/api-format.ts";
import type { Session } from "@domain/session.ts";
import { toolsSchema } from "@domain/tool.ts";
import { Flex } from "antd";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import type { PromptSettings } from "@/data/assistant/adopt-prompt.ts";
import type { StoredImprovement } from "@/data/assistant/improvements.ts";
import { useRun, useRunSetup, type Run } from "@/data/runs/queries.ts";
import { useVariants } from "@/data/variants/queries.ts";
import { countOf } from "@/ui/count-of.ts";
import { LinkButton } from "@/ui/link-button.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { AdoptButtons } from "./adopt-buttons.tsx";
import styles from "./assistant.module.css";
import { PromptResult } from "./prompt-result.tsx";

type SessionPrompt = Session["prompts"][number];

export interface TrialSlots {
  /** The progress and the verdict of the comparison. */
  renderOutcome: (run: Run) => ReactNode;
}

function settingsOf({
  provider = "",
  model = "",
  parameters: { responseFormat, ...parameters },
  functions,
  output_schema,
}: SessionPrompt): PromptSettings {
  return {
    provider,
    model,
    parameters,
    tools: toolsSchema.parse(functions),
    response_format: fromApiFormat(responseFormat),
    response_schema: output_schema ?? "",
  };
}

/** Nothing can be accepted until the verdict is in. */
function Decision({
  run,
  original,
  rewrite,
}: {
  run: Run;
  original: SessionPrompt;
  rewrite: SessionPrompt;
}): ReactNode {
  const navigate = useNavigate();
  const { variants } = useVariants(run.task_id);
  return (
    <Flex gap={8} wrap>
      <LinkButton to={`/test-results/${run.id}`}>Compare the outputs</LinkButton>
      <Flex gap={8} className={styles.end}>
        <AdoptButtons
          taskId={run.task_id}
          messages={rewrite.messages}
          target={variants?.find(({ id }) => id === original.variantId)}
          settings={settingsOf(rewrite)}
          disabled={!run.finished}
          onAdopted={(variantId) => void navigate(`/editor/${run.task_id}/${variantId}`)}
        />
      </Flex>
    </Flex>
  );
}

export function Trial({
  improvement,
  renderOutcome,
}: TrialSlots & { improvement: StoredImprovement }): ReactNode {
  const { run_id, cases, simulated } = improvement;
  const progress = useRun(run_id);
  const setup = useRunSetup(run_id);
  const run = progress.data;

  return (
    <Loaded
      query={progress.error ? { ...progress, data: undefined } : setup}
      failure="Failed to fetch evaluation session"
    >
      {({ description, prompts: [original, rewrite] }) =>
        run &&
        original &&
        rewrite && (
          <>
            <p className={styles.lead}>
              <strong>From {countOf(cases, "weak output")}:</strong> {description}
            </p>
            <PromptResult
              title="Rewrite"
              messages={rewrite.messages}
              original={original.messages}
              firstView="Changes"
              simulated={simulated}
            />
            <section aria-label="Test on held-out samples" className={styles.stack}>
              <strong>Tested on {countOf(run.row_count, "held-out sample")}</strong>
              {renderOutcome(run)}
            </section>
            <Decision run={run} original={original} rewrite={rewrite} />
          </>
        )
      }
    </Loaded>
  );
}
