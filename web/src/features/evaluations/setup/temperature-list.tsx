import { Button, InputNumber, Space, Tag } from "antd";
import { useState, type ReactNode } from "react";
import styles from "./setup.module.css";

interface Props {
  id?: string;
  value?: number[];
  onChange?: (temperatures: number[]) => void;
}

/** Sorted, with no duplicates. */
export function TemperatureList({ id, value = [], onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<number | null>(null);

  function add(): void {
    if (typed === null) return;
    onChange?.([...new Set([...value, Math.round(typed * 100) / 100])].sort((a, b) => a - b));
    setTyped(null);
  }

  return (
    <div className={styles.temperatures}>
      <Space.Compact>
        <InputNumber
          id={id}
          min={0}
          max={2}
          step={0.01}
          placeholder="0 to 2"
          value={typed}
          onChange={setTyped}
          onPressEnter={(event) => {
            event.preventDefault();
            add();
          }}
        />
        <Button aria-label="Add temperature" onClick={add}>
          Add
        </Button>
      </Space.Compact>
      {value.map((temperature) => (
        <Tag
          key={temperature}
          closable={{ "aria-label": `Remove temperature ${temperature}` }}
          onClose={() => onChange?.(value.filter((other) => other !== temperature))}
        >
          {temperature}
        </Tag>
      ))}
    </div>
  );
}
