import { fromApiFormat } from "@contract/tasks/api-format.ts";
import type { Session } from "@contract/runs/session.ts";
import { toolsOf } from "@contract/tasks/tool-fields.ts";
import { Flex } from "antd";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useEditedSince, useTestedConfig } from "@/data/assistant/improvements.ts";
import type { Run } from "@/data/runs/queries.ts";
import { useVariants } from "@/data/tasks/variants/queries.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { AdoptButtons } from "./adopt-buttons.tsx";
import styles from "./assistant.module.css";

interface Props {
  run: Run;
  original: Session["prompts"][number];
  rewrite: Session["prompts"][number];
}

/** Nothing can be accepted until the verdict is in, and what is accepted is exactly what was tested. */
export function Decision({ run, original, rewrite }: Props): ReactNode {
  const navigate = useNavigate();
  const target = useVariants(run.task_id).variants?.find(({ id }) => id === original.variantId);
  const edited = useEditedSince(original.id, target?.revision);
  return (
    <Loaded query={useTestedConfig(rewrite.id)} failure="Failed to fetch the tested configuration">
      {(config) => (
        <Flex gap={8} align="center" wrap>
          <LinkButton to={`/test-results/${run.id}`}>Compare the outputs</LinkButton>
          <Flex gap={8} align="center" className={styles.end} wrap>
            <span className={styles.quiet}>
              As tested: {config.model}, temperature {config.parameters.temperature}
            </span>
            <AdoptButtons
              taskId={run.task_id}
              messages={rewrite.messages}
              target={target}
              settings={{
                ...config,
                tools: toolsOf(rewrite),
                response_format: fromApiFormat(rewrite.parameters.responseFormat),
                response_schema: rewrite.output_schema ?? "",
              }}
              tested
              isTargetEdited={edited.data ?? true}
              disabled={!run.finished || edited.isPending}
              onAdopted={(variantId) => void navigate(`/editor/${run.task_id}/${variantId}`)}
            />
          </Flex>
        </Flex>
      )}
    </Loaded>
  );
}
