import { Button } from "antd";
import { WarningOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useRouteError } from "react-router-dom";
import { EmptyState } from "@/ui/states/empty-state.tsx";

export function ErrorPage(): ReactNode {
  const error = useRouteError();
  return (
    <EmptyState
      role="alert"
      icon={<WarningOutlined />}
      title="Something went wrong"
      hint={error instanceof Error ? error.message : "The page could not be shown."}
    >
      <Button type="primary" onClick={() => window.location.reload()}>
        Reload
      </Button>
    </EmptyState>
  );
}
