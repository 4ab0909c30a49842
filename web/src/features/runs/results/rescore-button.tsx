import { Button, Popconfirm } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import type { Run } from "@/data/runs/queries.ts";
import { useRescoreEstimate } from "@/data/runs/rescore.ts";
import { COMMAND_LABELS } from "../progress/command-labels.ts";
import { useStartCommand } from "../progress/use-start-command.tsx";
import { expectedText, worstCaseText } from "../setup/estimate-text.ts";
import styles from "./results.module.css";

function Price({ runId }: { runId: string }): ReactNode {
  const { data, error } = useRescoreEstimate(runId);
  if (error) return error.message;
  if (!data) return "Estimating...";
  if (data.calls === 0) return <strong>Free: no model is called.</strong>;
  return (
    <>
      <strong>{expectedText(data)}.</strong> {worstCaseText(data)}
    </>
  );
}

export function RescoreButton({ run }: { run: Run }): ReactNode {
  const { send, pending, capDialog } = useStartCommand(run);
  return (
    <>
      {run.status === "completed" && (
        <Popconfirm
          title="Score these outputs again?"
          description={
            <div style={{ maxWidth: "min(320px, 70vw)" }}>
              The <Link to={`/playground/${run.task_id}?tab=evaluators`}>task&apos;s current evaluators</Link>{" "}
              replace this session&apos;s. Nothing is generated again, and only judges with a new rubric or
              model are paid for. You can restore the present scores afterwards, at no cost.
              <div role="status" aria-label="Price" className={styles.price}>
                <Price runId={run.id} />
              </div>
            </div>
          }
          destroyOnHidden
          placement="bottomRight"
          okText="Score again"
          onConfirm={() => send("rescore")}
        >
          <Button loading={pending !== undefined}>{COMMAND_LABELS.rescore}</Button>
        </Popconfirm>
      )}
      {capDialog}
    </>
  );
}
