import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import styles from "./states.module.css";

interface Props {
  title: string;
  query: { error: Error | null; isFetching: boolean; refetch: () => unknown };
}

export function LoadError({ title, query }: Props): ReactNode {
  return (
    <div className={styles.error}>
      <Alert
        type="error"
        showIcon
        title={title}
        description={query.error?.message}
        action={
          <Button disabled={false} size="small" loading={query.isFetching} onClick={() => query.refetch()}>
            Retry
          </Button>
        }
      />
    </div>
  );
}
