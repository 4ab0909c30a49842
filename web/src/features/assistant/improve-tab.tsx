import { Alert, Flex } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useImprove, useLatestImprovement } from "@/data/assistant/improvements.ts";
import type { Run } from "@/data/runs/queries.ts";
import { Loaded } from "@/ui/loaded.tsx";
import { AssistantButton } from "./assistant-button.tsx";
import styles from "./assistant.module.css";
import { Trial, type TrialSlots } from "./trial.tsx";

interface Props extends TrialSlots {
  run: Run;
  config: { id: string; label: string };
}

export function ImproveTab({ run, config, ...slots }: Props): ReactNode {
  const latest = useLatestImprovement(config.id);
  const improve = useImprove(run.id, config.id);

  return (
    <Loaded query={latest} failure="Failed to fetch the rewrite">
      {(improvement) => (
        <div className={styles.stack}>
          <Flex justify="space-between" align="flex-start" gap={16} wrap>
            <p className={clsx(styles.lead, styles.quiet)}>
              The assistant reads the worst outputs of {config.label} on half of the samples, and rewrites its
              prompt. The original and the rewrite then run on the other half, which the assistant never sees.
              That costs about as much as {config.label} did in this session.
              {!run.finished && " The session must finish first."}
            </p>
            <AssistantButton
              type={improvement ? "default" : "primary"}
              disabled={!run.finished}
              loading={improve.isPending}
              onClick={() => improve.mutate()}
            >
              {improvement ? "Try another rewrite" : "Improve from failures"}
            </AssistantButton>
          </Flex>
          {improve.error && <Alert type="error" showIcon title={improve.error.message} />}
          {improvement && <Trial key={improvement.run_id} improvement={improvement} {...slots} />}
        </div>
      )}
    </Loaded>
  );
}
