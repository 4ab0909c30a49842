import { Button, Form, Input } from "antd";
import type { ReactNode } from "react";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import styles from "./admin.module.css";
import { DollarInput } from "./dollar-input.tsx";
import { REQUIRED } from "./rules.ts";

const NEW_PRICE = { long_input_factor: 1, long_output_factor: 1 };
export const FIRST_PRICE = { ...NEW_PRICE, effective_from: "1970-01-01" };

const AMOUNTS = [
  { name: "input", label: "Input", isRequired: true },
  { name: "output", label: "Output", isRequired: true },
  { name: "cached_input", label: "Cached input", isRequired: false },
  { name: "cache_write", label: "Cache write", isRequired: false },
];
const LONG_CONTEXT = [
  { name: "long_context_above", label: "Long above (tokens)", isRequired: false },
  { name: "long_input_factor", label: "Long input factor", isRequired: true },
  { name: "long_output_factor", label: "Long output factor", isRequired: true },
];

function Price({ index, onRemove }: { index: number; onRemove: () => void }): ReactNode {
  return (
    <fieldset aria-label={`Price ${index + 1}`} className={styles.price}>
      <Form.Item name={[index, "effective_from"]} label="From (UTC)" rules={[REQUIRED]}>
        <Input type="date" />
      </Form.Item>
      {AMOUNTS.map(({ name, label, isRequired }) => (
        <Form.Item key={name} name={[index, name]} label={label} rules={isRequired ? [REQUIRED] : []}>
          <DollarInput placeholder={isRequired ? "" : "As input"} />
        </Form.Item>
      ))}
      {LONG_CONTEXT.map(({ name, label, isRequired }) => (
        <Form.Item key={name} name={[index, name]} label={label} rules={isRequired ? [REQUIRED] : []}>
          <NumberInput min={1} precision={name === "long_context_above" ? 0 : undefined} />
        </Form.Item>
      ))}
      <Button type="text" danger className={styles.removePrice} onClick={onRemove}>
        Remove price
      </Button>
    </fieldset>
  );
}

export function PriceFields(): ReactNode {
  return (
    <Form.List name="prices">
      {(prices, { add, remove }) => (
        <Form.Item
          label="Prices for a million tokens"
          extra="Each price holds from its day until the next one's. With none, the model cannot run on the shared key."
        >
          {prices.map(({ key, name }) => (
            <Price key={key} index={name} onRemove={() => remove(name)} />
          ))}
          <Button type="dashed" block onClick={() => add(NEW_PRICE)}>
            Add Price
          </Button>
        </Form.Item>
      )}
    </Form.List>
  );
}
