import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener("storage", listener);
  };
}

/** A preference that this browser remembers. The first choice is the default. */
export function useStoredChoice<Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
): [Choice, (choice: Choice) => void] {
  const key = `assay.${name}`;
  const stored = useSyncExternalStore(subscribe, () => localStorage.getItem(key));

  function choose(choice: Choice): void {
    localStorage.setItem(key, choice);
    for (const listener of listeners) listener();
  }

  return [choices.find((choice) => choice === stored) ?? choices[0], choose];
}
