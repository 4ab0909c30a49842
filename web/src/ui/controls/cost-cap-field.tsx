import { LIMITS } from "@domain/limits.ts";
import { Form } from "antd";
import type { ReactNode } from "react";
import { NumberInput } from "./number-input.tsx";

export const CAP_BELOW_ESTIMATE = "The cap is below the expected cost, so the run will probably pause.";

/** The `config.max_cost` of a form that makes a session. */
export function CostCapField(): ReactNode {
  return (
    <Form.Item name={["config", "max_cost"]} label="Cost cap">
      <NumberInput prefix="$" placeholder="None" above={0} max={LIMITS.runCapDollars} />
    </Form.Item>
  );
}
