import { lazy, Suspense, type ComponentProps, type ReactNode } from "react";

export interface EvaluatorScope {
  taskId: string;
  /** The dataset's columns that no prompt reads; any of them can hold the expected answers. */
  spareColumns: string[];
}

// The dialog runs the checks, which bring a regex engine and a schema validator.
const Dialog = lazy(async () => ({ default: (await import("./evaluator-dialog.tsx")).EvaluatorDialog }));

export function LazyEvaluatorDialog(props: ComponentProps<typeof Dialog>): ReactNode {
  return (
    <Suspense>
      <Dialog {...props} />
    </Suspense>
  );
}
