import { useEffect, useRef } from "react";
import { useToast } from "../states/use-toast.tsx";

/** Removes an item from a list at once. Undo puts it back among the items as they are by then. */
export function useRemoveWithUndo<Item>(
  items: Item[],
  onChange: (items: Item[]) => void,
): (index: number, message: string) => void {
  const toast = useToast();
  const latest = useRef({ items, onChange });
  const shown = useRef<AbortController>(null);
  useEffect(() => {
    latest.current = { items, onChange };
  });
  useEffect(() => {
    const controller = new AbortController();
    shown.current = controller;
    return () => controller.abort();
  }, []);

  return (index, message) => {
    const removed = items.slice(index, index + 1);
    onChange(items.toSpliced(index, 1));
    toast({
      type: "info",
      message,
      undo: () => latest.current.onChange(latest.current.items.toSpliced(index, 0, ...removed)),
      until: shown.current?.signal,
    });
  };
}
