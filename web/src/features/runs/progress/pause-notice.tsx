import { Alert } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import type { Run } from "@/data/runs/queries.ts";

export function PauseNotice({ run }: { run: Run }): ReactNode {
  if (run.status !== "paused") return null;
  return (
    <Alert
      banner
      title={run.pause_reason}
      action={run.pause_code === "account_limit" && <Link to="/account">Go to Account</Link>}
    />
  );
}
