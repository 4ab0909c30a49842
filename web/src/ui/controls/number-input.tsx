import { typedNumber } from "@domain/typed-number.ts";
import { InputNumber, type InputNumberProps } from "antd";
import type { ReactNode } from "react";

/** antd's own field drops every comma, which turns a cap of 0,01 into 1. */
export function NumberInput(props: InputNumberProps<number>): ReactNode {
  // It is typed to give a number, but takes text, which keeps what is half typed.
  return <InputNumber<number> parser={(text = "") => typedNumber(text) as unknown as number} {...props} />;
}
