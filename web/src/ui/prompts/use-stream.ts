import { useRef, useState } from "react";
import type { PromptProgress } from "./prompt-output.tsx";

interface Stream {
  /** Clears the last answer, and gives what the call streams into. */
  open: () => { onText: (text: string) => void; signal: AbortSignal };
  progress: Pick<PromptProgress, "text" | "isStopped" | "onStop">;
}

/** The text of one call at a time, which its reader can stop. */
export function useStream(): Stream {
  const [text, setText] = useState("");
  const [isStopped, setStopped] = useState(false);
  const stopper = useRef<AbortController>(null);

  function open(): ReturnType<Stream["open"]> {
    stopper.current = new AbortController();
    setText("");
    setStopped(false);
    return { onText: (piece) => setText((before) => before + piece), signal: stopper.current.signal };
  }

  function onStop(): void {
    setStopped(true);
    stopper.current?.abort();
  }

  return { open, progress: { text, isStopped, onStop } };
}
