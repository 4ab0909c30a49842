import { lazy, Suspense, useState, type ReactNode } from "react";
import { AssistantButton } from "./assistant-button.tsx";
import type { DataDrawerProps } from "./data-drawer.tsx";

const DataDrawer = lazy(async () => ({ default: (await import("./data-drawer.tsx")).DataDrawer }));

export function GenerateDataButton(props: DataDrawerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <AssistantButton onClick={() => setOpen(true)}>Generate Data</AssistantButton>
      <Suspense>{isOpen && <DataDrawer {...props} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
