import { useState } from "react";
import { z } from "zod";
import { readStored, writeStored } from "@/data/stored.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";

export const MOST_VARIANTS_SHOWN = 4;

function pickShown(all: Variant[], chosenIds: string[], wantedId: string | undefined): Variant[] {
  if (all.length <= MOST_VARIANTS_SHOWN) return all;
  const chosen = all.filter(({ id }) => chosenIds.includes(id));
  const usual = chosen.length > 0 ? chosen : all;
  const shown = [...new Set([...all.filter(({ id }) => id === wantedId), ...usual])].slice(
    0,
    MOST_VARIANTS_SHOWN,
  );
  return all.filter((variant) => shown.includes(variant));
}

/** The variants in view, as chosen last in this browser. The one that a link opened takes a place among them. */
export function useShownVariants(
  taskId: string,
  all: Variant[] | undefined,
  openedId: string | undefined,
): { shown: Variant[] | undefined; show: (ids: string[]) => void } {
  const name = `shown-variants.${taskId}`;
  const [choice, setChoice] = useState(() => ({
    ids: readStored(localStorage, name, z.array(z.string())) ?? [],
    wantedId: openedId,
  }));

  function show(ids: string[]): void {
    setChoice({ ids, wantedId: undefined });
    writeStored(localStorage, name, ids);
  }

  return { shown: all && pickShown(all, choice.ids, choice.wantedId), show };
}
