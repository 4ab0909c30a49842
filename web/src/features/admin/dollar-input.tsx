import { MOST_DOLLARS } from "@contract/accounts/admin.ts";
import type { ReactNode } from "react";
import { NumberInput, type NumberInputProps } from "@/ui/controls/number-input.tsx";

export function DollarInput(props: NumberInputProps): ReactNode {
  return <NumberInput prefix="$" min={0} max={MOST_DOLLARS} {...props} />;
}
