import { formatCount } from "@domain/format.ts";
import { useEffect } from "react";
import { useToast } from "@/ui/states/use-toast.tsx";

/** The browser cuts a paste down to a field's `maxLength` without a word. This refuses it, and says why. */
export function TooLongGuard(): null {
  const toast = useToast();
  useEffect(() => {
    function check(event: InputEvent): void {
      const { target: field, data } = event;
      const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
      if (!isField || field.maxLength < 0 || !data || event.isComposing) return;
      const replaced = (field.selectionEnd ?? 0) - (field.selectionStart ?? 0);
      const length = field.value.length - replaced + data.replaceAll("\r\n", "\n").length;
      if (length <= field.maxLength) return;
      event.preventDefault();
      const message = `This field takes at most ${formatCount(field.maxLength)} characters, and that would make ${formatCount(length)}.`;
      toast({ type: "warning", message });
    }
    document.addEventListener("beforeinput", check);
    return () => document.removeEventListener("beforeinput", check);
  }, [toast]);
  return null;
}
