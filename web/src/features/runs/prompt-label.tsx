import type { ReactNode } from "react";
import { VariantBadge } from "@/ui/figures/variant-badge.tsx";

/** API clients may label a prompt with any text; the playground's labels are letters. */
export function PromptLabel({ label }: { label: string }): ReactNode {
  return label.length <= 2 ? <VariantBadge label={label} /> : <strong title={label}>{label}</strong>;
}
