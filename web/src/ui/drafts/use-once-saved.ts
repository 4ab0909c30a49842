import { useQueryClient } from "@tanstack/react-query";

/**
 * Runs `save`, and then `onSaved` if the mutation that it started succeeds. Answers whether it started one.
 * A mutation's own callbacks would not do: they are dropped when its dialog is closed before the answer comes.
 */
export function useOnceSaved(): (save: () => void, onSaved: () => void) => boolean {
  const cache = useQueryClient().getMutationCache();
  return (save, onSaved) => {
    const known = new Set(cache.getAll());
    save();
    const started = cache.getAll().find((mutation) => !known.has(mutation));
    if (!started) return false;
    const stop = cache.subscribe(() => {
      const { status } = started.state;
      if (status === "success" || status === "error") stop();
      if (status === "success") onSaved();
    });
    return true;
  };
}
