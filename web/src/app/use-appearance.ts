import { useSyncExternalStore } from "react";
import { useStoredChoice } from "@/ui/controls/use-stored-choice.ts";
import type { ColorScheme } from "./theme.ts";

type Appearance = "system" | ColorScheme;

const systemIsDark = window.matchMedia("(prefers-color-scheme: dark)");

function subscribe(listener: () => void): () => void {
  systemIsDark.addEventListener("change", listener);
  return () => systemIsDark.removeEventListener("change", listener);
}

export function useAppearance(): {
  appearance: Appearance;
  scheme: ColorScheme;
  setAppearance: (appearance: Appearance) => void;
} {
  const [appearance, setAppearance] = useStoredChoice<Appearance>("appearance", ["system", "light", "dark"]);
  const systemScheme = useSyncExternalStore(subscribe, () => (systemIsDark.matches ? "dark" : "light"));
  return { appearance, scheme: appearance === "system" ? systemScheme : appearance, setAppearance };
}
