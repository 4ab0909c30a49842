import { InputNumber, type InputNumberProps } from "antd";
import type { ReactNode } from "react";

export function DollarInput(props: InputNumberProps<number>): ReactNode {
  return <InputNumber<number> prefix="$" controls={false} style={{ width: "100%" }} {...props} />;
}
