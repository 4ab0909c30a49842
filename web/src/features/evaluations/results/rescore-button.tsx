import { Button, Popconfirm } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useRunCommand } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";

export function RescoreButton({ run }: { run: Run }): ReactNode {
  const { mutate, isPending } = useRunCommand(run.id);
  if (run.status !== "completed") return null;
  return (
    <Popconfirm
      title="Score these outputs again?"
      description={
        <div style={{ maxWidth: 320 }}>
          The <Link to={`/playground/${run.task_id}?tab=evaluators`}>task&apos;s current evaluators</Link>{" "}
          replace this session&apos;s. Nothing is generated again, and only new or changed judges are paid
          for.
        </div>
      }
      placement="bottomRight"
      okText="Score again"
      onConfirm={() => mutate({ name: "rescore" })}
    >
      <Button loading={isPending}>Re-score</Button>
    </Popconfirm>
  );
}
