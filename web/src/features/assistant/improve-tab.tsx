import { formatEstimate } from "@domain/format.ts";
import { Alert, Flex, Tabs } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router-dom";
import { useImprove, useImprovements, useTrialEstimate } from "@/data/assistant/improvements.ts";
import type { Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { AssistantButton } from "./assistant-button.tsx";
import styles from "./assistant.module.css";
import { Trial, type TrialSlots } from "./trial.tsx";

interface Props extends TrialSlots {
  run: Run;
  config: { id: string; label: string };
}

function TrialEstimate({ run, configId }: { run: Run; configId: string }): ReactNode {
  const { data, error } = useTrialEstimate(run, configId);
  if (!run.finished) return "The session must finish first.";
  if (error) return `Its cost could not be estimated: ${error.message}`;
  if (!data) return null;
  const cost = data.cost === null ? "at an unknown cost" : `for about ${formatEstimate(data.cost)}`;
  return `That takes ${countOf(data.calls, "call")} ${cost}, besides the assistant's own.`;
}

export function ImproveTab({ run, config, ...slots }: Props): ReactNode {
  const [address, setAddress] = useSearchParams();
  const improve = useImprove(run.id, config.id);

  function show(rewrite?: string): void {
    const { rewrite: _shown, ...rest } = Object.fromEntries(address);
    setAddress({ ...rest, ...(rewrite && { rewrite }) }, { replace: true });
  }

  return (
    <Loaded query={useImprovements(config.id)} failure="Failed to fetch the rewrite">
      {(all) => {
        const shown = all.find(({ run_id }) => run_id === address.get("rewrite")) ?? all.at(-1);
        return (
          <div className={styles.stack}>
            <Flex justify="space-between" align="flex-start" gap={16} wrap>
              <p className={clsx(styles.lead, styles.quiet)}>
                The assistant reads the worst outputs of {config.label} on half of the samples, and rewrites
                its prompt. The original and the rewrite then run on the other half, which the assistant never
                sees. <TrialEstimate run={run} configId={config.id} />
              </p>
              <AssistantButton
                type={shown ? "default" : "primary"}
                disabled={!run.finished}
                loading={improve.isPending}
                onClick={() => {
                  show();
                  improve.mutate();
                }}
              >
                {shown ? "Try another rewrite" : "Improve from failures"}
              </AssistantButton>
            </Flex>
            {improve.error && <Alert type="error" showIcon title={improve.error.message} />}
            {all.length > 1 && (
              <Tabs
                size="small"
                tabBarStyle={{ margin: 0 }}
                activeKey={shown?.run_id}
                items={all.map(({ run_id }, index) => ({ key: run_id, label: `Rewrite ${index + 1}` }))}
                onChange={show}
              />
            )}
            {shown && <Trial key={shown.run_id} improvement={shown} {...slots} />}
          </div>
        );
      }}
    </Loaded>
  );
}
