import { Button } from "antd";
import { lazy, type ReactNode, Suspense, useState } from "react";

// The readers of files are large, and most visits to the list need none.
const ImportSuiteDialog = lazy(async () => ({
  default: (await import("./import-suite-dialog.tsx")).ImportSuiteDialog,
}));

export function ImportSuiteButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Import a suite</Button>
      <Suspense>{isOpen && <ImportSuiteDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
