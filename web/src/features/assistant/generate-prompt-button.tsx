import { lazy, Suspense, useState, type ReactNode } from "react";
import { AssistantButton } from "./assistant-button.tsx";
import type { PromptDrawerProps } from "./prompt-drawer.tsx";

const PromptDrawer = lazy(async () => ({ default: (await import("./prompt-drawer.tsx")).PromptDrawer }));

export function GeneratePromptButton(props: PromptDrawerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [first] = props.variants;
  return (
    <>
      <AssistantButton disabled={!first} onClick={() => setOpen(true)}>
        Generate with AI
      </AssistantButton>
      <Suspense>
        {isOpen && first && <PromptDrawer {...props} first={first} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
