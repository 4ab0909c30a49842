import { Alert, Button } from "antd";
import type { ReactNode } from "react";

/** Says why the picker holds only the built-in models. */
export function ModelsFailure({
  error,
  refetch,
}: {
  error: Error | null;
  refetch: () => unknown;
}): ReactNode {
  const retry = (
    <Button size="small" onClick={() => refetch()}>
      Retry
    </Button>
  );
  return error && <Alert banner title={`Failed to fetch models: ${error.message}`} action={retry} />;
}
