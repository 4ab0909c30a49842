import type { InputNumberProps } from "antd";
import type { ReactNode } from "react";
import { NumberInput } from "@/ui/controls/number-input.tsx";

export function DollarInput(props: InputNumberProps<number>): ReactNode {
  return <NumberInput prefix="$" controls={false} style={{ width: "100%" }} {...props} />;
}
