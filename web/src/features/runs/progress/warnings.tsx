import { Alert } from "antd";
import type { ReactNode } from "react";

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Alert
      type="warning"
      role="note"
      title={warnings.map((warning) => (
        <div key={warning}>{warning}</div>
      ))}
    />
  );
}
