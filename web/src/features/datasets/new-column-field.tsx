import { columnFor } from "@domain/prompts/template.ts";
import { Button, Input, Space, Typography } from "antd";
import { useState, type ReactNode } from "react";

export function NewColumnField({
  taken,
  onAdd,
}: {
  taken: string[];
  onAdd: (name: string) => void;
}): ReactNode {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const isFree = name !== "" && columnFor(name, taken) === undefined;

  function add(): void {
    if (!isFree) return;
    onAdd(name);
    setTyped("");
  }

  return (
    <div>
      <Space.Compact block>
        <Input
          aria-label="New variable name"
          placeholder="Another column, such as expected"
          maxLength={200}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={add}
          onPressEnter={(event) => {
            event.preventDefault();
            add();
          }}
        />
        <Button disabled={!isFree} onClick={add}>
          Add Variable
        </Button>
      </Space.Compact>
      {name !== "" && !isFree && (
        <Typography.Text type="danger" role="alert">
          This sample already has that column.
        </Typography.Text>
      )}
    </div>
  );
}
